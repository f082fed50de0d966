import random
import re

from plangate.model.globs import glob_matches


def test_a_star_is_the_only_wildcard():
    rng = random.Random(0)
    for _ in range(5000):
        pattern = "".join(rng.choices("ab?[**", k=rng.randrange(6)))
        text = "".join(rng.choices("ab?[", k=rng.randrange(6)))
        expected = re.fullmatch(".*".join(map(re.escape, pattern.split("*"))), text)

        assert glob_matches(pattern, text) == bool(expected), (pattern, text)
