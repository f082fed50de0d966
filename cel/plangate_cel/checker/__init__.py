"""A type checker that reports only what is wrong for every value that the types allow."""

from .checking import TypeChecker
from .findings import Binding, Checked, Guard, Place, Problem, Refinement, Risk, Scope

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
