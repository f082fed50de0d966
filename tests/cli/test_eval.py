import pytest

from tests.support.cli import plangate
from tests.support.needs import data
from tests.support.stacks import ACL, IDENTITY, UNKNOWN, acl, export, secret, state, write

URN = f"urn:pulumi:dev::shop::{IDENTITY}::app"


@pytest.fixture
def stack(tmp_path):
    inputs = {"token": secret("s3cr3t"), "gvc": UNKNOWN, "size": 2}
    return write(tmp_path / "s.json", export(acl("api", "::/0"), state(IDENTITY, "app", inputs)))


@pytest.mark.parametrize(
    ("expression", "printed"),
    [
        ("1 + 0.5", "1.5"),
        ("1 > 2", "false"),
        ("{'a': [null, 1u, 'é\\n']}", '{"a": [null, 1u, "é\\n"]}'),
        ("[optional.of(cidr('::/0')), {}.?a]", '[optional.of(cidr("::/0")), optional.none()]'),
        ("[duration('1m'), type(1)]", '[duration("60s"), int]'),
        ("isSet('')", "false"),
    ],
)
def test_an_expression_alone(expression, printed):
    assert plangate("eval", expression) == (0, f"{printed}\n", "")


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("1 +", "<expression>:1:4: expected a value"),
        ("", "<expression>:1:1: expected a value"),
        ("1 / 0", "division by zero"),
        ("self.a", "`self` needs resources"),
        ("params.a", "`params` exists only inside a rule"),
    ],
)
def test_an_expression_with_no_value_exits_2(expression, message):
    run = plangate("eval", expression)

    assert (run.code, run.out) == (2, "")
    assert message in run.err


def test_resources_that_lack_the_field_are_counted_not_listed(stack):
    assert plangate("eval", "self.size * 2", stack) == (
        0,
        f"{URN}  4\n",
        "plangate: 1 resource not shown, with error: no such key: size\n",
    )


def test_with_a_type_each_error_is_shown(stack):
    run = plangate("eval", "self.size", stack, "--type", "scaleway:*")

    assert run[:2] == (2, f"urn:pulumi:dev::shop::{ACL}::api  error: no such key: size\n")


def test_a_type_that_matches_nothing_exits_2(stack):
    run = plangate("eval", "true", stack, "--type", ACL[:-1])

    assert run.code == 2
    assert f"did you mean '{ACL}'?" in run.err


@pytest.mark.parametrize(
    ("expression", "printed"),
    [
        ("self", '{"token": [secret], "gvc": [unknown], "size": 2}'),
        ("self.token.upperAscii()", "[secret]"),
        ("{self.token: 1}", "[secret]"),
        ("stack.ofType('cpln:*')[0].inputs.token", "[secret]"),
        ("size(self.token) > 3", "true"),
        ("int(self.token)", "error: it failed on a secret value, so the cause is withheld"),
        ("self.gvc + 'a'", "[unknown] (depends on gvc)"),
    ],
)
def test_secrets_are_judged_and_never_shown(stack, expression, printed):
    run = plangate("eval", expression, stack, "--type", IDENTITY)

    assert (run.out, run.err) == (f"{URN}  {printed}\n", "")


def test_data_comes_from_the_config(stack, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "plangate.yaml", "data: {sizes: sizes.yaml}\n")
    write(tmp_path / "sizes.yaml", "[1, 2]\n")

    assert plangate("eval", "data.sizes").out == "[1, 2]\n"
    assert plangate("eval", "self.size in data.sizes", stack).out == f"{URN}  true\n"


@pytest.mark.parametrize("name", ["cpln:index:Identity", "cpln.Identity"])
def test_a_type_may_be_a_short_form_or_a_built_in_alias(stack, name):
    run = plangate("eval", f"size(stack.ofType('{name}'))", stack, "--type", name)

    assert run.out == f"{URN}  1\n"


def test_a_pulumi_type_shows_a_terraform_resource_as_rules_see_it():
    plan = data("clouds/azure-plan.json")

    natives = plangate("eval", "self.?admin_enabled", plan)
    views = plangate("eval", "self.adminEnabled", plan, "--type", "azure.ContainerRegistry")

    assert "azurerm_container_registry.acr  optional.of(true)" in natives.out
    assert "azurerm_container_registry.acr  true" in views.out
