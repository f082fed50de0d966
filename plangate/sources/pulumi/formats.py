"""Pulumi's entries in the table of formats."""

from ..input_file import Fields, Format

# The start of a resource, in any format but a plan.
RECORD = rb'"urn": ?"urn:pulumi:'

_EVENT_KEYS = frozenset({
    "preludeEvent", "resourcePreEvent", "resOutputsEvent", "resOpFailedEvent", "diagnosticEvent",
    "summaryEvent", "cancelEvent",
})  # fmt: skip
_PREVIEW_KEYS = frozenset({"config", "steps", "diagnostics", "duration", "maybeCorrupt"})
_PREVIEW = "a Pulumi preview"
_STATE_OPENING = rb'\{\s*"version": ?\d'


def _holds(fields: Fields, key: str, text: bytes) -> bool:
    return text in bytes(fields.get(key, b""))


def _is_preview(fields: Fields) -> bool:
    has_only_failed = (
        _holds(fields, "diagnostics", b'"severity"') and fields.keys() <= _PREVIEW_KEYS
    )
    return "changeSummary" in fields or _holds(fields, "steps", b'"urn"') or has_only_failed


def _is_state(fields: Fields, key: str) -> bool:
    is_versioned = bytes(fields.get("version", b"")).isdigit()
    return (is_versioned and key in fields) or _holds(fields, key, b'"urn"')


FORMATS = (
    Format(
        "a Pulumi event log",
        lambda fields: not _EVENT_KEYS.isdisjoint(fields),
        "pulumi.events:read_events",
        mark=rb'"(?:prelude|resourcePre|summary)Event":',
        opening=rb'\{\s*"sequence":',
        # `pulumi up --json` prints its preview and then the events of the update, which know more.
        supersedes=_PREVIEW,
    ),
    Format(
        "a Pulumi plan",
        lambda fields: "resourcePlans" in fields,
        "pulumi.plan:read_plans",
        mark=rb'"resourcePlans":|"inputDiff": ?\{',
        opening=rb'\{\s*"manifest":',
    ),
    Format(
        _PREVIEW,
        _is_preview,
        "pulumi.preview:read_previews",
        mark=RECORD + rb'|"changeSummary":',
        opening=rb'\{\s*"(?:config|steps)":',
    ),
    Format(
        "a Pulumi export",
        lambda fields: _is_state(fields, "deployment"),
        "pulumi.state:read_exports",
        mark=rb'"deployment":\s*+(?:null|\{\s*+(?:"manifest"|"resources"|\Z))',
        opening=_STATE_OPENING,
    ),
    Format(
        "a Pulumi checkpoint",
        lambda fields: _is_state(fields, "checkpoint"),
        "pulumi.state:read_checkpoints",
        mark=rb'"checkpoint":\s*+\{\s*+"stack"',
        opening=_STATE_OPENING,
    ),
    Format(
        "compressed with zstd",
        magic=rb"\x28\xb5\x2f\xfd",
        advice="unpack it with `zstd -d`, or scan the output of `pulumi stack export`",
    ),
)
