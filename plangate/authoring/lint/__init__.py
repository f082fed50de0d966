"""Checking rule files against Pulumi package schemas and CRDs, without running them."""

from .catalog import Catalog
from .faults import Fault
from .linter import Linted, lint

__all__ = ["Catalog", "Fault", "Linted", "lint"]
