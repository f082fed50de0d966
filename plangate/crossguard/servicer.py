"""The one module that reaches into `pulumi_policy`'s private names.

The stock servicer decodes a resource again for every policy, drops its secret marks and gives
up on a policy at the first unknown. So it runs only the hand-written policies.
"""

import threading
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import grpc
from pulumi.runtime.proto import analyzer_pb2
from pulumi_policy import EnforcementLevel, Policy

from plangate.model.errors import InputError
from plangate.version import VERSION

from .analysis import Analysis
from .diagnostics import Diagnostic, blocking_on_failure, inert
from .pack import Pack
from .remediation import remediate

try:
    from pulumi_policy.policy import _POLICY_PACK_NAME_RE, _PolicyAnalyzerServicer
except ImportError as error:
    raise ImportError(
        f"plangate {VERSION} does not work with this pulumi-policy; install pulumi-policy 1.21"
    ) from error


class Servicer(_PolicyAnalyzerServicer):
    """Raises `InputError` for a name that cannot be used."""

    def __init__(
        self, name: str, pack: Pack, hand_written: Sequence[Policy], *, is_preview: bool
    ) -> None:
        _check_names(name, pack, hand_written)
        policies = [*pack.policies(), *hand_written]
        super().__init__(name, VERSION, policies, EnforcementLevel.ADVISORY)
        self._identity = {"policyPackName": name, "policyPackVersion": VERSION}
        self._pack = pack
        self._hand_written = [policy.name for policy in hand_written]
        self._is_preview = is_preview
        self._analysis = Analysis(pack)
        # `Remediate` has no way to block, so its failures wait for the resource's `Analyze`.
        self._failures: dict[str, list[Diagnostic]] = {}
        self._lock = threading.Lock()

    def ConfigureStack(self, request: Any, context: Any) -> Any:
        self._is_preview = request.dry_run
        return super().ConfigureStack(request, context)

    def Configure(self, request: Any, context: Any) -> Any:
        try:
            self._pack.configure(request.policyConfig, self._hand_written)
        except InputError as error:
            context.abort(grpc.StatusCode.INVALID_ARGUMENT, inert(f"plangate: {error}"))
        return super().Configure(request, context)  # type: ignore[no-untyped-call]

    def Remediate(self, request: Any, context: Any) -> Any:
        response = analyzer_pb2.RemediateResponse()
        failures: list[Diagnostic] = []
        with blocking_on_failure(failures, request.urn), self._lock:
            for remediation in remediate(self._pack, request):
                response.remediations.add(**self._identity).MergeFrom(remediation)
        if self._hand_written:
            with blocking_on_failure(failures, request.urn):
                response.MergeFrom(super().Remediate(request, context))  # type: ignore[no-untyped-call]
        if failures:
            self._failures[request.urn] = failures
        return response

    def Analyze(self, request: Any, context: Any) -> Any:
        found = self._failures.pop(request.urn, [])
        with blocking_on_failure(found, request.urn), self._lock:
            found += self._analysis.of_resource(request)
        return self._respond(found, request.urn, super().Analyze, request, context)

    def AnalyzeStack(self, request: Any, context: Any) -> Any:
        found: list[Diagnostic] = []
        with blocking_on_failure(found, ""), self._lock:
            found += self._analysis.of_stack(request.resources, is_preview=self._is_preview)
        return self._respond(found, "", super().AnalyzeStack, request, context)

    def _respond(
        self, found: list[Diagnostic], urn: str, stock: Callable[..., Any], *arguments: Any
    ) -> Any:
        """Our diagnostics, after those that the `stock` method gets from hand-written policies."""
        response = analyzer_pb2.AnalyzeResponse()
        if self._hand_written:
            with blocking_on_failure(found, urn):
                response = stock(*arguments)
        for each in found:
            response.diagnostics.add(
                **self._identity,
                policyName=each.policy,
                description=inert(each.title),
                message=each.message,
                enforcementLevel=analyzer_pb2.MANDATORY if each.blocking else analyzer_pb2.ADVISORY,
                urn=each.urn,
                severity=f"POLICY_SEVERITY_{(each.severity or 'unspecified').upper()}",
            )
        return response


def _check_names(name: str, pack: Pack, hand_written: Sequence[Policy]) -> None:
    if not _POLICY_PACK_NAME_RE.fullmatch(name):
        raise InputError(f"a pack's name is 1 to 100 letters, digits, '-', '_' and '.': '{name}'")
    for policy in hand_written:
        if not isinstance(policy, Policy):
            raise InputError(f"policies: a {type(policy).__name__} is not a pulumi_policy policy")
    names = Counter([*pack.checks.settings, *(policy.name for policy in hand_written)])
    for taken in (each for each, count in names.items() if count > 1):
        raise InputError(f"policies: the name '{taken}' is already used in this pack")
