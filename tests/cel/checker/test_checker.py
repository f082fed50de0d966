import pytest

from plangate_cel import CelError, Environment, Program
from plangate_cel.checker import Binding, TypeChecker
from plangate_cel.checker.types import (
    BOOL,
    DYN,
    INT,
    STRING,
    Field,
    Record,
    describe,
    may_be,
    of_record,
    simple,
)
from plangate_cel.values import kind_of
from tests.support.needs import shared_cases

ENVIRONMENT = Environment()


def record(name, required, optional):
    fields = {key: Field(each, key in required) for key, each in (required | optional).items()}
    return of_record(Record(name, lambda: fields))


RULE = record("Rule", {"action": STRING}, {"ip": STRING, "port": INT})
TLS = record("Tls", {"mode": STRING}, {"version": STRING})
WALL = record(
    "Wall",
    {"name": STRING, "rules": simple("list", RULE), "tags": simple("map", STRING, STRING)},
    {"size": INT, "public": BOOL, "tls": TLS, "zones": simple("list", STRING)},
)
SCOPE = {"x": Binding(WALL), "any": Binding(DYN), "either": Binding(RULE + TLS)}


def check(source, scope=SCOPE):
    return TypeChecker(ENVIRONMENT).check(Program(source, ENVIRONMENT, scope), scope)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("x.rules[0].action", "string"),
        ("x.?tls.version", "optional(string)"),
        ("x.?size.orValue(1) + 1", "int"),
        ("x.?size.or(x.rules[0].?port)", "optional(int)"),
        ("x.rules.map(r, r.?port)", "list(optional(int))"),
        ("x.rules.map(r, r.?port).unwrapOpt()", "list(int)"),
        ("x.rules.map(r, [r.action]).flatten()", "list(string)"),
        ("x.rules.filter(r, true).first()", "optional(object)"),
        ("x.rules.sortBy(r, r.action)[0].action", "string"),
        ("x.tags.map(k, k)", "list(string)"),
        ("x.rules.transformMap(i, r, r.action)", "map(int, string)"),
        ("x.rules.transformMapEntry(i, r, {r.action: i})", "map(string, int)"),
        ("x.?tls.optMap(t, t.mode.size())", "optional(int)"),
        ("x.?tls.optFlatMap(t, t.?version)", "optional(string)"),
        ("[?x.?size, 1] + []", "list(int)"),
        ("cel.bind(r, x.rules[0], {'a': r.action}).a", "string"),
        ("x.name == '' ? 1 : 'a'", "int|string"),
        ("any.a[1].b", "dyn"),
        ("cidr(x.name).ip()", "net.IP"),
        ("math.greatest(x.rules.map(r, 1))", "int"),
        ("type(x.name) == string", "bool"),
    ],
)
def test_types_flow(source, expected):
    checked = check(source)

    assert (describe(checked.type), checked.problems) == (expected, [])


@pytest.mark.parametrize(
    ("source", "at", "message"),
    [
        ("x.nmae", "nmae", "no field 'nmae' in Wall; did you mean 'name'?"),
        ("has(x.tls.verison)", "verison", "no field 'verison' in Tls; did you mean 'version'?"),
        ("x.?tls.?q", "q", "no field 'q' in Tls; the fields are mode, version"),
        ("x['nmae']", "'nmae'", "no field 'nmae' in Wall; did you mean 'name'?"),
        ("'nmae' in x", "'nmae'", "no field 'nmae' in Wall; did you mean 'name'?"),
        ("['name', 'tsl'].all(k, k in x)", "k in", "no field 'tsl' in Wall; did you mean 'tls'?"),
        ("x.?tls.orValue({}).?mod", "mod", "no field 'mod' in Tls; did you mean 'mode'?"),
        ("{'port': 1}.prot", "prot", "no field 'prot' in the map; did you mean 'port'?"),
        ("either.mod", "mod", "no field 'mod' in Rule or 1 more; did you mean 'mode'?"),
        ("x.rules.ip", "ip", "list(object) has no field 'ip'; read it from the members"),
        ("x.name == 1", "==", "cannot compare string with int: they are never equal"),
        ("x.size != '1'", "!=", "never equal; leave out the quotes"),
        ("x.?name == 'a'", "==", "never equal; unwrap the optional with orValue()"),
        ("x.zones == 'a'", "==", "test the members of a list with `in` or exists()"),
        ("x.zones == [1]", "==", "cannot compare list(string) with list(int)"),
        ("1 in x.zones", "in", "cannot compare int with string"),
        ("'a' in x.name", "x.name", "`in` needs a list or a map, not string"),
        ("x.name > 1", ">", "cannot apply string > int"),
        ("x.size.startsWith('a')", "starts", "it takes <string>.startsWith(string)"),
        ("size(x.?zones)", "size", "unwrap the optional with orValue()"),
        ("sets.contains(x.zones, [1])", "contains", "cannot apply sets.contains(list(string), l"),
        ("x.name && true", "x.name", "&& needs a bool, not string"),
        ("!x.?public", "x.?", "! needs a bool, not optional(bool); unwrap"),
        ("x.name ? 1 : 2", "x.name", "?: needs a bool, not string"),
        ("x.rules.all(r, r.action)", "r.action", "all() needs a bool, not string"),
        ("x.name.all(c, true)", "x.name", "all() needs a list or a map, not string"),
        ("x.name.orValue('')", "x.name", "orValue() needs an optional"),
        ("x.rules['a']", "'a'", "cannot index list(object) by string"),
        ("x.tags[1]", "1", "cannot index map(string, string) by int"),
        ("x.name.matches('(')", "'('", "this always fails"),
        ("cidr('10.0.0') == cidr(x.name)", "cidr", "this always fails"),
    ],
)
def test_a_fault_is_reported_once_at_its_place(source, at, message):
    (problem,) = check(source).problems

    assert message in problem.message
    assert (problem.offset, problem.is_warning) == (source.index(at), False)


def test_faults_do_not_hide_each_other():
    problems = check("x.a1.b == 1 && x.rules.all(r, r.a2 > 0) && x.name == 1").problems

    assert [each.offset for each in problems] == [2, 32, 50]


def test_a_comparison_with_null_is_only_a_warning():
    (problem,) = check("x.name != null").problems

    assert problem.is_warning
    assert problem.message.endswith("is never null; test for an absent field with has()")


@pytest.mark.parametrize(
    "source",
    [
        "has(x.size) && x.size > 1",
        "x.size > 1 && has(x.size)",
        "!has(x.size) || x.size > 1",
        "!(has(x.size) && x.size > 1)",
        "has(x.size) ? x.size : 0",
        "!has(x.size) || !has(x.public) ? false : x.size > 1 && x.public",
        "'size' in x && x['size'] > 1",
        "x.?size.hasValue() && x.size > 1",
        "x.?size.orValue(0) == 0 || x.size > 1",
        "size(x.?zones.orValue([])) > 0 && x.zones[0] == 'a'",
        "x.?tls.version.hasValue() && x.tls.version == '1'",
        "has(x.?tls.version) && x.tls.version == '1'",
        "has(x.size) && (any || x.rules.all(r, x.size > 1))",
        "x.?zones.orValue([]).all(z, size(x.zones) > 1)",
        "x.rules.all(r, !has(r.ip) || r.ip != '')",
        "x.rules.map(r, has(r.ip), r.ip)",
        "x.rules.filter(r, has(r.ip)).filter(s, has(s.port)).all(t, t.ip == string(t.port))",
        "[x].filter(w, w.?tls.version.hasValue()).all(w, w.tls.version == '')",
        "cel.bind(s, x.size, has(x.size) && s > 1)",
        "cel.bind(ok, has(x.size), !ok || x.size > 1)",
        "cel.bind(w, x, has(w.size) && x.size > 1)",
        "has(x.rules[0].ip) && x.rules[0].ip == ''",
        "x.tags.owner == 'a'",
        "any.kind == 'tls' ? either.mode : either.action",
    ],
)
def test_a_guarded_read_is_no_risk(source):
    checked = check(source)

    assert (checked.problems, checked.risks) == ([], [])


@pytest.mark.parametrize(
    ("source", "field"),
    [
        ("x.size > 1", "size"),
        ("x.size > 1 && x.size < 9", "size"),
        ("has(x.size) || x.size > 1", "size"),
        ("!has(x.size) && x.size > 1", "size"),
        ("has(x.size) ? 0 : x.size", "size"),
        ("has(x.public) && x.size > 1", "size"),
        ("(has(x.size) || any) && x.size > 1", "size"),
        ("has(x.tls.version) && has(x.tls.mode)", "tls"),
        ("has(x.tls) && x.tls.version == ''", "version"),
        ("x.?size.orValue(5) > 1 && x.size < 9", "size"),
        ("x.rules.all(r, r.ip != '')", "ip"),
        ("x.rules.exists(r, has(r.ip)) && x.rules.all(r, r.ip != '')", "ip"),
        ("x.rules.all(r, !has(r.ip) || x.rules.all(r, r.ip != ''))", "ip"),
        ("x.rules.filter(r, has(r.port)).all(r, r.ip != '')", "ip"),
        ("cel.bind(s, x.size, s > 1)", "size"),
        ("either.mode", "mode"),
    ],
)
def test_an_unguarded_read_is_a_risk(source, field):
    (risk,) = check(source).risks

    assert risk.problem.message.startswith(f"the optional field '{field}' is read without a guard")
    assert source[risk.problem.offset :].startswith(field)


def test_the_longest_chain_that_compiles_is_no_crash():
    checked = check(" + ".join(["x.name"] * 240))

    assert not [each for each in checked.problems if not each.is_warning]


def test_the_type_of_each_case_of_the_specification_admits_its_value():
    checked_count = 0
    for case in shared_cases("cel/conformance.jsonl"):
        try:
            program = Program(case["expr"], ENVIRONMENT, ())
            value = program.evaluate()
        except CelError:
            continue
        checked = check(case["expr"], {})
        checked_count += not checked.problems
        # The suite compares unlike types, and absorbs errors in `&&` and `||`, on purpose.
        assert checked.problems or may_be(checked.type, kind_of(value)), case["id"]
    assert checked_count > 1000
