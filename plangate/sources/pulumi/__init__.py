"""The files that Pulumi writes."""
