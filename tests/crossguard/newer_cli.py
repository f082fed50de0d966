"""A pack in a process of its own, driven over gRPC as Pulumi CLI 3.260 drives it."""

import contextlib
import os
import subprocess
import sys
from typing import NamedTuple

import grpc
from google.protobuf.empty_pb2 import Empty
from google.protobuf.json_format import ParseDict
from pulumi.runtime.proto import analyzer_pb2, analyzer_pb2_grpc

from tests.crossguard.engine import diagnostics_in, urn


class Summary(NamedTuple):
    """What the engine makes of a reply."""

    passed: set
    failed: set
    diagnostics: list


class NewerCli:
    def __init__(self, analyzer, stack, config):
        self._analyzer = analyzer
        self._resources = []
        # The language host sends this even without a stack, and then empty.
        analyzer.ConfigureStack(analyzer_pb2.AnalyzerStackConfigureRequest(**stack))
        self.info = analyzer.GetAnalyzerInfo(Empty())
        entries = {
            each.name: {"enforcementLevel": each.enforcementLevel} for each in self.info.policies
        }
        request = analyzer_pb2.ConfigureAnalyzerRequest()
        analyzer.Configure(ParseDict({"policyConfig": entries | config}, request))

    def register(self, resource_type, name, inputs, **fields):
        """The summaries of Remediate and of Analyze."""
        fields = {"urn": urn(resource_type, name), "type": resource_type, "name": name} | fields
        self._resources.append(fields)
        request = analyzer_pb2.AnalyzeRequest(**fields, properties=inputs)
        remediated, analyzed = self._analyzer.Remediate(request), self._analyzer.Analyze(request)
        kind = analyzer_pb2.POLICY_TYPE_RESOURCE
        return (
            self._summary(kind, remediated, remediated.remediations, []),
            self._summary(kind, analyzed, analyzed.diagnostics, diagnostics_in(analyzed)),
        )

    def finish(self):
        request = analyzer_pb2.AnalyzeStackRequest(resources=self._resources)
        reply = self._analyzer.AnalyzeStack(request)
        kind = analyzer_pb2.POLICY_TYPE_STACK
        return self._summary(kind, reply, reply.diagnostics, diagnostics_in(reply))

    def _summary(self, kind, reply, failures, diagnostics):
        kinds = kind, analyzer_pb2.POLICY_TYPE_UNKNOWN
        expected = {each.name for each in self.info.policies if each.policy_type in kinds}
        failed = {each.policyName for each in failures}
        inapplicable = {each.policy_name for each in reply.not_applicable}
        return Summary(expected - failed - inapplicable, failed, diagnostics)


@contextlib.contextmanager
def started(pack, stack=None, config=None):
    """`stack` has the fields of ConfigureStack. The channel has gRPC's limit of 4 MiB a reply."""
    command = [sys.executable, "-u", "-m", "pulumi.policy", "", pack]
    environment = {key: each for key, each in os.environ.items() if not key.startswith("PULUMI_")}
    with subprocess.Popen(command, cwd=pack, env=environment, stdout=subprocess.PIPE) as process:
        try:
            with grpc.insecure_channel(f"127.0.0.1:{int(process.stdout.readline())}") as channel:
                yield NewerCli(analyzer_pb2_grpc.AnalyzerStub(channel), stack or {}, config or {})
        finally:
            process.kill()
