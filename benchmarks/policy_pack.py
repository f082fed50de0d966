"""The CPU time that a policy pack spends on each resource: plangate's, and a hand-written one.

Each pack runs as Pulumi starts it, in a process of its own, and gets the engine's calls over gRPC:
Remediate and Analyze for each resource, then one AnalyzeStack. The time after start-up is counted,
with the compiling of rules on first use. Linux only.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from typing import NamedTuple

import grpc
from google.protobuf.empty_pb2 import Empty
from google.protobuf.json_format import ParseDict
from pulumi.runtime.proto import analyzer_pb2, analyzer_pb2_grpc

from .cloud_mix import CloudMix
from .stacks import ACL

SIZES = (1_000, 5_000)
ROUNDS = 3
ACL_RULE = "scaleway-k8s-acl-no-open-cidr"
BASELINE = Path(__file__).parents[1] / "policypacks" / "baseline"
HAND_WRITTEN = f"""
from pulumi_policy import EnforcementLevel, PolicyPack, ResourceValidationPolicy

def validate(args, report):
    if args.resource_type == "{ACL}":
        for rule in args.props.get("aclRules", []):
            if rule.get("ip", "").endswith("/0"):
                report("open range")

policy = ResourceValidationPolicy("{ACL_RULE}", "No open range", validate)
PolicyPack("hand-written", [policy], EnforcementLevel.MANDATORY)
"""
ENGINE_ENVIRONMENT = {"PULUMI_PROJECT": "estate", "PULUMI_STACK": "prod", "PULUMI_DRY_RUN": "true"}


class Measurement(NamedTuple):
    start_up: float
    per_resource: float
    open_acls: set


def engine_calls(size):
    """For each resource its Remediate and Analyze requests, and then the AnalyzeStack request."""
    pairs, stack = [], analyzer_pb2.AnalyzeStackRequest()
    for state in CloudMix(size).resources:
        provider = {"urn": state["provider"].rpartition("::")[0], "properties": {"version": "1.0"}}
        name = state["urn"].rpartition("::")[2]
        common = {"urn": state["urn"], "type": state["type"], "name": name, "provider": provider}
        forms = state["inputs"], _without_bookkeeping(state["inputs"])
        pairs.append([analyzer_pb2.AnalyzeRequest(**common, properties=each) for each in forms])
        links = {key: {"urns": urns} for key, urns in state["propertyDependencies"].items() if urns}
        final = {"properties": state["outputs"], "propertyDependencies": links}
        ParseDict(common | final | {"parent": state["parent"]}, stack.resources.add())
    return pairs, stack


def _without_bookkeeping(value):
    if isinstance(value, dict):
        return {key: _without_bookkeeping(value[key]) for key in value if key[:2] != "__"}
    return list(map(_without_bookkeeping, value)) if isinstance(value, list) else value


def cpu_seconds(pid):
    """Of all the process's threads, from the scheduler's count of nanoseconds."""
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(each.read_text().split()[0]) for each in threads) / 1e9


def measure(directory, pairs, stack):
    command = [sys.executable, "-u", "-m", "pulumi.policy", "", "."]
    environment = os.environ | ENGINE_ENVIRONMENT
    with subprocess.Popen(command, cwd=directory, env=environment, stdout=subprocess.PIPE) as pack:
        try:
            with grpc.insecure_channel(f"127.0.0.1:{int(pack.stdout.readline())}") as channel:
                return _drive(analyzer_pb2_grpc.AnalyzerStub(channel), pack.pid, pairs, stack)
        finally:
            pack.kill()


def _drive(analyzer, pid, pairs, stack):
    policies = analyzer.GetAnalyzerInfo(Empty()).policies
    levels = {each.name: {"enforcementLevel": each.enforcementLevel} for each in policies}
    analyzer.Configure(ParseDict({"policyConfig": levels}, analyzer_pb2.ConfigureAnalyzerRequest()))
    start_up, found = cpu_seconds(pid), []
    for raw, request in pairs:
        analyzer.Remediate(raw)
        found += [(each.policyName, request.urn) for each in analyzer.Analyze(request).diagnostics]
    found += [(each.policyName, each.urn) for each in analyzer.AnalyzeStack(stack).diagnostics]
    spent = cpu_seconds(pid) - start_up
    if failed := [urn for policy, urn in found if policy == "plangate-error"]:
        sys.exit(f"the pack failed on {failed[0] or 'the stack'}")
    open_acls = {urn for policy, urn in found if policy == ACL_RULE}
    return Measurement(start_up, spent / len(pairs), open_acls)


def compare(packs, size):
    """Prints each pack's median, and the ratio of the first to the second."""
    calls = engine_calls(size)
    rounds = [[measure(pack, *calls) for pack in packs.values()] for _ in range(ROUNDS)]
    if any(ours.open_acls != theirs.open_acls for ours, theirs in rounds):
        sys.exit("the packs disagree on which ACLs are open")
    print(f"{size:,} resources, {len(rounds[0][0].open_acls)} open ACLs")
    for name, runs in zip(packs, zip(*rounds, strict=True), strict=True):
        each_costs = median(each.per_resource for each in runs) * 1e6
        start_up = median(each.start_up for each in runs)
        print(f"  {name:30} {each_costs:6.0f} us a resource, after {start_up:.2f} s of start-up")
    ratio = median(ours.per_resource / theirs.per_resource for ours, theirs in rounds)
    start_up = median(ours.start_up / theirs.start_up for ours, theirs in rounds)
    print(f"  ratios: {ratio:.2f} for each resource, {start_up:.2f} for start-up")


def main():
    with tempfile.TemporaryDirectory() as directory:
        Path(directory, "__main__.py").write_text(HAND_WRITTEN)
        packs = {"plangate, default rules": BASELINE, "hand-written, one policy": directory}
        for size in SIZES:
            compare(packs, size)


if __name__ == "__main__":
    main()
