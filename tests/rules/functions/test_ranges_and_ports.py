import ipaddress
import random

import pytest

from plangate_cel import EvalError
from tests.support.stacks import UNKNOWN

INTERNETS = [ipaddress.ip_network(each) for each in ("0.0.0.0/0", "2000::/3")]
PRIVATE = [
    ipaddress.ip_network(each)
    for each in ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "fc00::/7")
]


def network(text):
    try:
        return ipaddress.ip_network(text, strict=False)
    except ValueError:
        return None


def lies_in(inner, outer):
    return inner.version == outer.version and inner.subnet_of(outer)


def covers(texts):
    networks = list(filter(None, map(network, texts)))
    return any(
        lies_in(internet, merged)
        for internet in INTERNETS
        for merged in ipaddress.collapse_addresses(
            each for each in networks if each.version == internet.version
        )
    )


def some_range(rng):
    around = rng.choice(INTERNETS + PRIVATE)
    address = around[rng.randrange(around.num_addresses)]
    prefix = rng.choice([around.prefixlen + rng.randint(-1, 1), rng.randrange(140)])
    text = list(f"{address}/{prefix}" if rng.random() < 0.9 else str(address))
    if rng.random() < 0.3:
        text[rng.randrange(len(text))] = rng.choice(["", "0", "::", ".", "/", " ", "g", "٣"])
    return "".join(text)


def test_single_ranges_agree_with_ipaddress(evaluate):
    rng = random.Random(1)
    for text in (some_range(rng) for _ in range(4000)):
        found = network(text)
        is_broad = bool(found) and found.prefixlen < (16 if found.version == 4 else 32)
        is_broad = is_broad and not any(lies_in(found, each) for each in PRIVATE)

        source = "[isRange(self.x), isBroadRange(self.x, 16, 32), coversInternet(self.x)]"
        assert evaluate(source, {"x": text}) == [bool(found), is_broad, covers([text])], text


def test_coverage_agrees_with_ipaddress(evaluate):
    rng, verdicts = random.Random(2), []
    for _ in range(400):
        parts = [rng.choice(INTERNETS)]
        for _ in range(rng.randrange(40)):
            parts += parts.pop(rng.randrange(len(parts))).subnets()
        texts = rng.sample(list(map(str, parts)), len(parts) - rng.randrange(2))
        texts += [some_range(rng) for _ in range(rng.randrange(3))]
        verdicts.append(covers(texts))

        assert evaluate("coversInternet(self.x)", {"x": texts}) == verdicts[-1], texts
    assert 100 < sum(verdicts) < 300


@pytest.mark.parametrize("internet", INTERNETS, ids=str)
def test_many_narrow_ranges_add_up(evaluate, internet):
    texts = list(map(str, internet.subnets(new_prefix=9)))

    assert evaluate("coversInternet(self.x)", {"x": texts}) is True
    assert evaluate("coversInternet(self.x)", {"x": texts[1:]}) is False


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("coversInternet(self.?gone)", False),
        ("coversInternet(self.?later)", "unknown"),
        ("coversInternet(self.later + ['::/0'])", True),
        ("coversInternet([self.?gone, optional.of('0.0.0.0/00')])", True),
        ("coversInternet(['192.0.2.0/24', self.later])", "unknown"),
        ("portsIn([22, 23], '22')", [22]),
        ("portsIn([22, 23, 24], ['23-24', '24'])", [23, 24]),
        ("portsIn([22], ['', 'ssh', '23-21', '-22', '22-', '1-2-30'])", []),
        ("portsIn([22], [self.later, '*'])", [22]),
        ("size(portsIn([22, 23], self.later + ['22'])) > 0", True),
        ("size(portsIn([22, 23], [self.later, '80'])) > 0", "unknown"),
        ("portsIn([21, 22, 23, 24], 22, 23)", [22, 23]),
        ("portsIn([22], self.?gone, optional.of(80))", []),
        ("portsIn([22], self.?later, optional.of(21))", []),
        ("portsIn([22], self.?later, optional.of(22))", "unknown"),
    ],
)
def test_an_unknown_matters_only_where_it_could_change_the_result(evaluate, source, expected):
    assert evaluate(source, {"later": UNKNOWN}) == expected


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("coversInternet([{'ip': '0.0.0.0/0'}])", r"coversInternet\(\) needs text, not map"),
        ("portsIn(['22'], '22')", r"portsIn\(\) needs ports as known ints, not string"),
    ],
)
def test_a_wrong_type_is_an_error_rather_than_a_pass(evaluate, source, message):
    with pytest.raises(EvalError, match=message):
        evaluate(source)
