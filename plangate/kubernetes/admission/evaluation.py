"""One policy's expressions on one request, with one parameter object."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from plangate.model.finding import Status
from plangate.model.origin import Origin
from plangate.model.truth import Truth, all_of
from plangate.model.unknowns import explain_error
from plangate_cel import EvalError, Program, Unknown

from ..expressions import Bindings, computed_message
from .loader import CompiledValidation, Policy


class Failure(Struct, frozen=True):
    """`always_denies`: whatever the binding's `validationActions` are."""

    status: Status
    message: str
    program: Program | None = None
    masked: Bindings = {}
    always_denies: bool = False


class _Variables(Mapping[str, Any]):
    """Each is evaluated when it is first read, so that an unused one cannot fail."""

    def __init__(self, programs: Mapping[str, Program], scope: Bindings) -> None:
        self._programs = programs
        self._scope = scope
        self._values: dict[str, Any] = {}

    def __getitem__(self, name: str) -> Any:
        if name not in self._values:
            program = self._programs[name]
            self._values[name] = EvalError(f"the variable '{name}' reads itself")
            try:
                self._values[name] = program.evaluate_partial(self._scope)
            except EvalError as error:
                cause = f'composited variable "{name}" fails to evaluate: {error}'
                self._values[name] = EvalError(cause)
        if isinstance(self._values[name], EvalError):
            raise EvalError(*self._values[name].args)
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._programs)

    def __len__(self) -> int:
        return len(self._programs)


class Evaluation:
    """Verdicts come from `plain`, and all text from `masked`, which is called only if needed."""

    def __init__(
        self,
        policy: Policy,
        plain: Bindings,
        masked: Callable[[], Bindings],
        observer: Callable[[Program, Bindings, Any], None] | None,
    ) -> None:
        self._policy = policy
        self._plain = self._scope(plain)
        self._make_masked = masked
        self._observer = observer
        self._ignores_errors = policy.spec.failure_policy == "Ignore"

    def _scope(self, bindings: Bindings) -> Bindings:
        scope = dict(bindings)
        scope["variables"] = _Variables(self._policy.variables, scope)
        return scope

    @cached_property
    def _masked(self) -> Bindings:
        return self._scope(self._make_masked())

    def failures(self, applies: Truth) -> list[Failure]:
        """In the server's order. Where it is unknown whether the policy applies, so are they."""
        conditions, errors = self._conditions()
        applies = all_of([applies, conditions])
        if applies is False or (errors and self._ignores_errors):
            return []
        if errors:
            # A condition that turns out false would outweigh the error.
            found = errors[:1]
        else:
            found = [
                each for check in self._policy.validations if (each := self._validation(check))
            ]
            found += filter(None, map(self._annotation, self._policy.annotations))
        return [doubted(each, applies) for each in found]

    def _conditions(self) -> tuple[Truth, list[Failure]]:
        if not self._policy.conditions:
            return True, []
        # The server gives match conditions no namespace.
        scope = self._scope({**self._plain, "namespaceObject": None})
        outcomes = [(program, program.outcome(scope)) for program in self._policy.conditions]
        truth = all_of(each for _, each in outcomes if isinstance(each, bool | Unknown))
        failed = [program for program, each in outcomes if isinstance(each, EvalError)]
        if truth is False or not failed:
            return truth, []
        return truth, [_error(failed[0], self._scope({**self._masked, "namespaceObject": None}))]

    def _validation(self, check: CompiledValidation) -> Failure | None:
        outcome = check.program.outcome(self._plain)
        if self._observer:
            self._observer(check.program, self._plain, outcome)
        if outcome is True:
            return None
        if isinstance(outcome, EvalError):
            return None if self._ignores_errors else _error(check.program, self._masked)
        if isinstance(outcome, Unknown):
            return Failure("unknown", Origin().explain(outcome), check.program, self._masked)
        message = computed_message(check.wording, self._masked) or check.message
        return Failure("violation", message, check.program, self._masked)

    def _annotation(self, program: Program) -> Failure | None:
        if self._ignores_errors or not isinstance(program.outcome(self._plain), EvalError):
            return None
        return replace(_error(program, self._masked), always_denies=True)


def _error(program: Program, masked: Bindings) -> Failure:
    cause = explain_error(program.outcome(masked))
    message = f"expression '{program.source}' resulted in error: {cause}"
    return Failure("error", message, program, masked)


def doubted(failure: Failure, applies: Truth) -> Failure:
    """The failure as it stands when it may be unknown whether the policy applies."""
    if not isinstance(applies, Unknown) or failure.status == "unknown":
        return failure
    message = f"{Origin().explain(applies)} If the policy applies: {failure.message}"
    return replace(failure, status="unknown", message=message)
