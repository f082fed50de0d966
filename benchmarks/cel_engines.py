"""Time one evaluation of two typical rules, over plain dicts, on each of Python's CEL engines.

A figure is CPU time, the best of several interleaved rounds, with each engine's conversion of the
input included. Exits 1 when plangate misses a target.
"""

import logging
import math
import random
import sys
import time
from functools import partial

import celpy
from cel_expr_python import cel as official

import cel
import plangate_cel

ROUNDS = 7
ROUND_SECONDS = 0.05
INPUTS = 200
LEAD_OVER_CEL_PYTHON = 50

POLICIES_RULE = (
    "!('*' in self.managementPolicies || 'Create' in self.managementPolicies"
    " || 'Update' in self.managementPolicies) || has(self.forProvider.clusterName)"
    " || (has(self.initProvider) && has(self.initProvider.clusterName))"
)
ACL_RULE = "self.aclRules.all(r, !has(r.ip) || !r.ip.endsWith('/0'))"


def managed_resource(rng):
    """An input of the first rule, and the right answer."""
    policies = rng.choice([["*"], ["Observe"], ["Observe", "Create"], ["Observe", "Update"]])
    spec = {"managementPolicies": policies, "forProvider": {"region": "eu-west-1"}}
    place = rng.choice(["forProvider", "initProvider", None])
    if place:
        spec.setdefault(place, {})["clusterName"] = "main"
    return spec, policies == ["Observe"] or place is not None


def acl(rng):
    """Five entries: four ranges and one without an address."""
    rules = [{"ip": f"10.{rng.randrange(256)}.0.0/16", "description": "office"} for _ in range(4)]
    is_open = rng.random() < 0.1
    if is_open:
        rng.choice(rules)["ip"] = "0.0.0.0/0"
    return {"clusterId": "fr-par/1", "aclRules": [*rules, {"scalewayRanges": True}]}, not is_open


def on_plangate(source):
    program = plangate_cel.compile(source)
    return lambda value: program.evaluate({"self": value})


def on_cel_python(source, runner):
    environment = celpy.Environment(runner_class=runner)
    program = environment.program(environment.compile(source))
    return lambda value: program.evaluate({"self": celpy.json_to_cel(value)})


def on_official(source):
    program = official.NewEnv(variables={"self": official.Type.DYN}).compile(source)
    return lambda value: program.eval(data={"self": value}).value()


def on_rust(source):
    program = cel.compile(source)
    return lambda value: program.execute({"self": value})


ENGINES = {
    "plangate": on_plangate,
    # cel-python keeps the first parser that it builds, and only this one suits both runners.
    "cel-python, compiled": partial(on_cel_python, runner=celpy.CompiledRunner),
    "cel-python, interpreted": partial(on_cel_python, runner=celpy.InterpretedRunner),
    "cel-expr-python": on_official,
    "common-expression-language": on_rust,
}


def answers(evaluate, values):
    """An engine that fails on an input is timed all the same, and the table says so."""
    results = []
    for value in values:
        try:
            results.append(evaluate(value))
        except celpy.CELEvalError:
            results.append(None)
    return results


def microseconds(evaluate, values):
    passes, start = 0, time.process_time()
    while (elapsed := time.process_time() - start) < ROUND_SECONDS:
        answers(evaluate, values)
        passes += 1
    return elapsed / passes / len(values) * 1e6


def compare(title, source, generate):
    """Print one rule's table, and say whether plangate meets its targets on it."""
    rng = random.Random(0)
    values, expected = zip(*(generate(rng) for _ in range(INPUTS)), strict=True)
    evaluators = {name: prepare(source) for name, prepare in ENGINES.items()}
    best = dict.fromkeys(evaluators, math.inf)
    for _ in range(ROUNDS):
        for name, evaluate in evaluators.items():
            best[name] = min(best[name], microseconds(evaluate, values))

    print(f"\n{title:28}{'µs':>10}{'ratio':>9}  right answers")
    met = True
    for name, evaluate in evaluators.items():
        pairs = zip(answers(evaluate, values), expected, strict=True)
        right = sum(answer is not None and bool(answer) is truth for answer, truth in pairs)
        ratio = best[name] / best["plangate"]
        print(f"{name:28}{best[name]:10.2f}{ratio:8.1f}x  {right} of {INPUTS}")
        if name == "plangate":
            met &= right == INPUTS
        else:
            met &= ratio > (LEAD_OVER_CEL_PYTHON if name.startswith("cel-python") else 1)
    return met


def main():
    logging.disable()  # cel-python logs each failure
    results = [
        compare("managementPolicies", POLICIES_RULE, managed_resource),
        compare("aclRules.all(...)", ACL_RULE, acl),
    ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
