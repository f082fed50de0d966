"""The specification's own cases, through the plainest call."""

import base64
import math

import pytest

import plangate_cel
from plangate_cel import CelError, Duration, Type, UInt
from plangate_cel.building import make_map
from plangate_cel.values import kind_of
from tests.support.needs import shared_cases

DECODERS = {
    "int": int,
    "uint": UInt,
    "double": float,
    "string": str,
    "bool": bool,
    "null": lambda _: None,
    "bytes": base64.b64decode,
    "list": lambda members: [decode(member) for member in members],
    "map": lambda pairs: make_map([(decode(k), decode(v)) for k, v in pairs], [], False),
    "type": Type,
    "duration": lambda nanos: Duration(int(nanos)),
}


def decode(tagged):
    ((tag, payload),) = tagged.items()
    return DECODERS[tag](payload)


def exactly(value):
    """A form in which 1, 1u, 1.0 and true differ, as do the two zeros, and NaN equals itself."""
    kind = kind_of(value)
    if kind == "list":
        return [exactly(member) for member in value]
    if kind == "map":
        return {exactly(key): exactly(member) for key, member in value.items()}
    return kind, "NaN" if kind == "double" and math.isnan(value) else repr(value)


@pytest.mark.parametrize("case", shared_cases("cel/conformance.jsonl"), ids=lambda case: case["id"])
def test_the_specification_is_followed(case):
    bindings = {name: decode(value) for name, value in case["bindings"].items()}

    def run():
        return plangate_cel.compile(case["expr"], case.get("container", "")).evaluate(bindings)

    if "error" in case["expect"]:
        with pytest.raises(CelError):
            run()
    else:
        assert exactly(run()) == exactly(decode(case["expect"]))
