import pytest

from plangate.model.resource import Resource, Stack
from plangate.rules.compiled import compile_source
from plangate.rules.stack import StackView
from plangate.rules.views import ResourceView
from plangate.sources.values import decode_inputs
from plangate_cel import Optional, Unknown
from plangate_cel.values import NONE


@pytest.fixture
def evaluate():
    """An expression on inputs as Pulumi writes them. Any unknown result is "unknown"."""

    def run(source, inputs=None, old=None):
        resource = Resource(id="urn", type="t", name="n", encoded=decode_inputs(inputs or {}, "t"))
        resource.encoded_old = old and decode_inputs(old, "t")
        scope = {
            "self": resource.inputs.values,
            "oldSelf": Optional(resource.old.values) if old else NONE,
            "resource": ResourceView(resource, masked=False),
            "stack": StackView(Stack.of([resource])),
        }
        result = compile_source(source).evaluate_partial(scope)
        return "unknown" if isinstance(result, Unknown) else result

    return run
