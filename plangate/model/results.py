"""What checks add to as they run."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from msgspec import Struct

from plangate_cel import Program

from .finding import Finding
from .resource import Resource, Unchecked

Explainer: TypeAlias = Callable[[Program, Mapping[str, Any]], tuple[tuple[str, str], ...]]
Witness: TypeAlias = Callable[[str, Resource, Program, Mapping[str, Any], Any], None]


class Results(Struct, kw_only=True):
    """
    matched: by rule id, the resources that it ran on.
    explain: if set, gives a finding's `explanation` from the program and its *masked* bindings.
    witness: if set, is told the rule id, resource, program, bindings, and the value or the
        `EvalError`, of every validation that is evaluated.
    """

    findings: list[Finding] = []
    unchecked: list[Unchecked] = []
    matched: dict[str, list[Resource]] = {}
    explain: Explainer | None = None
    witness: Witness | None = None
