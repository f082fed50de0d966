"""A type checker that reports only what is wrong for every value that the types allow."""

from .findings import Binding, Checked, Guard, Place, Problem, Risk, Scope
from .inference import Refinement, TypeChecker

__all__ = [
    "Binding",
    "Checked",
    "Guard",
    "Place",
    "Problem",
    "Refinement",
    "Risk",
    "Scope",
    "TypeChecker",
]
