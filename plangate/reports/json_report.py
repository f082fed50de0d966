"""The report for programs. Keys are added to version 1, never changed or removed."""

from typing import Any

import msgspec

from plangate.model.finding import Finding, RuleInfo
from plangate.model.report import Report

from .escaping import json_text
from .places import Places
from .wording import how_to_fix, notes


def render(report: Report, places: Places) -> str:
    document = {
        "version": 1,
        "passed": report.passed,
        "summary": report.summary,
        "findings": [_finding(each, report.rules[each.rule], places) for each in report.findings],
        "unchecked": [msgspec.structs.asdict(each) for each in report.unchecked],
        "rules": [_rule(rule, report) for rule in report.rules.values()],
        "files": list(report.files),
        "skippedFiles": report.skipped_files,
        "notes": list(notes(report)),
        "failures": list(report.failures),
    }
    if report.cross_check:
        document["crossCheck"] = msgspec.to_builtins(report.cross_check)
    return json_text(document)


def _finding(finding: Finding, rule: RuleInfo, places: Places) -> dict[str, Any]:
    resource, source = finding.resource, places.source(finding)
    where_present = {
        "value": finding.value,
        "fix": how_to_fix(rule) if finding.status == "violation" else None,
        "suggestion": finding.suggestion,
        "explanation": [
            {"expression": text, "value": value} for text, value in finding.explanation
        ],
        "waiver": finding.waiver and msgspec.structs.asdict(finding.waiver),
    }
    return {
        "rule": finding.rule,
        "status": finding.status,
        "blocking": finding.blocking,
        "severity": finding.severity,
        "enforcement": finding.enforcement,
        "resource": {"id": resource.id, "type": resource.type, "name": resource.name},
        "path": finding.path,
        "message": finding.message,
        "fingerprint": finding.fingerprint,
        "file": finding.file,
        "source": source and source._asdict(),
    } | {key: value for key, value in where_present.items() if value}


def _rule(rule: RuleInfo, report: Report) -> dict[str, Any]:
    return {"id": rule.id, "matched": len(report.matched.get(rule.id, ()))}
