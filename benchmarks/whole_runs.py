"""Whole processes on generated exports: plangate, conftest and `opa eval`."""

import tempfile
from pathlib import Path

from .cloud_mix import CloudMix
from .processes import BIN, SCAN, compare, elsewhere, prepare_as_an_install_does
from .stacks import Estate

REGO = str(Path(__file__).with_name("two_rules.rego"))
TWO_RULES = ("scaleway-k8s-acl-no-open-cidr", "cpln-identity-gvc-required")
ROUNDS = {20: 21, 10_000: 11, 100_000: 5}


def _violators(report):
    return {each["resource"]["id"] for each in report["findings"] if each["rule"] in TWO_RULES}


CONTENDERS = {
    "plangate, two rules": ([*SCAN, *(f"--only={rule}" for rule in TWO_RULES)], _violators),
    "plangate, default rules": (SCAN, _violators),
    "plangate, framework and HTML": (
        [*SCAN, "--framework=cis-aws-5.0", "--format=html"],
        None,
    ),
    "opa eval": (["opa", "eval", "--format=raw", "--data", REGO, "data.main.deny", "--input"], set),
    "conftest": (
        ["conftest", "test", "--output", "json", "--policy", REGO],
        lambda files: {each["msg"] for each in files[0].get("failures", [])},
    ),
    "python -c pass": ([str(BIN / "python"), "-c", "pass"], None),
}
TWO, DEFAULT, AUDIT, OPA, CONFTEST, PYTHON = CONTENDERS


def _generate(kind, size, path):
    estate = kind(size)
    estate.write(path)
    return estate.violators


def measure(kind, size, names):
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "state.json")
        violators = elsewhere(_generate, kind, size, path)
        print(f"\n{kind.__name__}: {size:,} resources, {path.stat().st_size / 1e6:.2f} MB")
        return compare({name: CONTENDERS[name] for name in names}, path, ROUNDS[size], violators)


def main():
    prepare_as_an_install_does()
    small = measure(CloudMix, 20, (DEFAULT, OPA, PYTHON))
    medium, large = (measure(CloudMix, size, (DEFAULT, AUDIT, OPA)) for size in (10_000, 100_000))
    ratios = {
        "default rules, 100,000: over opa's two": large[DEFAULT].seconds / large[OPA].seconds,
        "default rules, 20: over python -c pass": small[DEFAULT].seconds / small[PYTHON].seconds,
        "framework and HTML: 100,000 over 10,000": large[AUDIT].seconds / medium[AUDIT].seconds,
    }
    for size in (10_000, 100_000):
        costs = measure(Estate, size, (TWO, OPA, CONFTEST))
        ours, theirs = costs[TWO], costs[OPA]
        ratios[f"two rules, {size:,}: opa's time over ours"] = theirs.seconds / ours.seconds
        ratios[f"two rules, {size:,}: our memory over opa's"] = ours.megabytes / theirs.megabytes
    print()
    for label, ratio in ratios.items():
        print(f"{label:52} {ratio:6.2f}")


if __name__ == "__main__":
    main()
