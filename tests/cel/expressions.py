"""Random expressions of a wanted type, and random data for them."""

import re

# `<kind>` stands for an expression of that kind. Leaves come first, before the None.
CORE = {
    "bool": [
        "true", "false", "d.flag", "d.inner.flag", None,
        "(<bool> && <bool>)", "(<bool> || <bool>)", "(<bool> || <bool> || <bool>)", "!(<bool>)",
        "(<bool> ? <bool> : <bool>)", "(<bool> == <bool>)", "(<int> < <int>)", "(<int> >= <int>)",
        "(<int> == <int>)", "(<uint> <= <uint>)", "(<double> > <double>)", "(<text> < <text>)",
        "(dyn(<int>) == <double>)", "(dyn(<uint>) > <int>)", "(<text> != <text>)",
        "(<list> == <list>)", "(<map> == <map>)", "(<int> in <list>)", "(<text> in <map>)",
        "(<text> in ['a', 'ab'])", "(<text> in d.words)", "has(<map>.a)", "!has(d.absent)",
        "<text>.startsWith(<text>)", "<text>.endsWith('b')", "<text>.contains(<text>)",
        "<text>.matches('^a+b?$')", "<list>.all(x, x > <int>)", "<list>.exists(x, 6 / x == <int>)",
        "<list>.exists_one(x, x != <int>)", "<list>.all(x, <bool>)", "<map>.exists(k, k == <text>)",
        "<option>.hasValue()", "(<option> == <option>)", "(size(<list>) > 1)",
        "(size(<list>) == 0)", "(<time> < <time>)",
    ],
    "int": [
        "0", "1", "2", "(-3)", "9223372036854775807", "(-9223372036854775808)", "d.n", "d.inner.n",
        None,
        "(<int> + <int>)", "(<int> - <int>)", "(<int> * <int>)", "(<int> / <int>)",
        "(<int> % <int>)", "(-<int>)", "size(<list>)", "size(<text>)", "size(<map>)",
        "<list>[<int>]", "<map>[<text>]", "<map>.a", "int(<uint>)", "int(string(<int>))",
        "(<bool> ? <int> : <int>)", "<option>.orValue(<int>)", "<option>.value()",
        "cel.bind(y, <int>, y + y)", "math.abs(<int>)", "math.greatest(<int>, <int>)",
        "math.bitXor(<int>, <int>)", "int(<time>)", "<time>.getDayOfYear('-08:30')",
        "<time>.getDayOfWeek()",
    ],
    "uint": [
        "0u", "3u", "18446744073709551615u", None,
        "(<uint> + <uint>)", "(<uint> - <uint>)", "(<uint> * <uint>)", "(<uint> / <uint>)",
        "(<uint> % <uint>)", "uint(<int>)",
    ],
    "double": [
        "0.0", "1.0", "(-2.5)", "1e308", "d.ratio", None,
        "(<double> + <double>)", "(<double> * <double>)", "(<double> / <double>)", "(-<double>)",
        "double(<int>)", "math.round(<double>)", "math.floor(<double>)",
    ],
    "text": [
        "''", "'a'", "'ab'", "'Éa'", "d.word", None,
        "(<text> + <text>)", "string(<int>)", "string(bytes(<text>))", "<text>.upperAscii()",
        "<text>.replace('a', <text>)", "d.words.join(<text>)", "d.words[<int>]",
        "(<bool> ? <text> : <text>)",
    ],
    "list": [
        "[1, 2]", "[0]", "d.numbers", "d.inner.numbers", None,
        "[<int>, <int>]", "[?<option>, <int>]", "(<list> + <list>)", "<list>.map(x, x + <int>)",
        "<list>.filter(x, x > <int>)", "<list>.filter(x, <bool>)", "<list>.map(x, x != 0, 6 / x)",
    ],
    "map": [
        "{'a': 1}", "d.counts", None,
        "{<text>: <int>}", "{'a': <int>, 'ab': <int>}", "{?'a': <option>, 'b': 1}",
    ],
    "option": [
        "optional.of(1)", "d.counts.?a", None,
        "optional.of(<int>)", "optional.ofNonZeroValue(<int>)", "<map>.?a", "<map>[?<text>]",
        "<option>.or(<option>)", "<option>.optMap(x, x + <int>)",
    ],
    "time": [
        "timestamp('2024-02-29T23:59:59Z')", "timestamp('1999-12-31T01:00:00+02:00')", None,
        "(<time> + duration('36h'))", "(<time> - duration('1.5m'))",
    ],
}  # fmt: skip

# What cel-expr-python lacks.
BEYOND = {
    "bool": [
        "sets.contains(<list>, <list>)", "sets.intersects(<list>, <list>)", "<list>.isSorted()",
        "sets.equivalent(<list>, <list>)", "<list>.all(i, v, v >= i)", "isIP(<text>)",
        "<map>.existsOne(k, v, v > <int>)", "([<list>] == [<list>])", "(<list> in [<list>])",
    ],
    "int": ["<list>.sum()", "<list>.max()", "<list>.indexOf(<int>)", "math.least(<list>)"],
    "text": ["'%s'.format([<list>])", "<text>.find('a+')"],
    "list": [
        "<list>.distinct()", "<list>.sort()", "<list>.sortBy(x, -x)", "<list>.reverse()",
        "<list>.slice(0, <int>)", "[<list>, <list>].flatten()", "[<option>].unwrapOpt()",
        "<list>.transformList(i, v, v > <int>, i)",
    ],
    "map": ["<map>.transformMap(k, v, v + <int>)", "<map>.transformMapEntry(k, v, {<text>: v})"],
    "option": ["<list>.first()", "<list>.last()", "<option>.optFlatMap(x, <option>)"],
}  # fmt: skip

EVERYTHING = {kind: [*forms, *BEYOND.get(kind, ())] for kind, forms in CORE.items()}


def expression(rng, grammar, kind, depth):
    forms = grammar[kind]
    divide = forms.index(None)
    is_leaf = depth == 0 or rng.random() < 0.15
    form = rng.choice(forms[:divide] if is_leaf else forms[divide + 1 :])
    return re.sub(r"<(\w+)>", lambda hole: expression(rng, grammar, hole[1], depth - 1), form)


def data(rng):
    def number():
        return rng.randint(-1, 3)

    def word():
        return rng.choice(["", "a", "ab", "b"])

    def some(make):
        return [make() for _ in range(rng.randint(0, 3))]

    def record():
        return {"flag": rng.random() < 0.5, "n": number(), "numbers": some(number)}

    return {
        **record(),
        "inner": record(),
        "ratio": rng.choice([0.5, 2.0]),
        "word": word(),
        "words": some(word),
        "counts": {key: number() for key in some(word)},
    }
