"""Kubernetes' own kinds, such as Pod and Deployment, which need no CRD."""
