"""Checking rule files against Pulumi package schemas and CRDs, without running them."""

from .catalog import Catalog
from .faults import Fault, first_few
from .linter import Linted, lint

__all__ = ["Catalog", "Fault", "Linted", "first_few", "lint"]
