"""What a rule file and a `_pack.yaml` may hold."""
