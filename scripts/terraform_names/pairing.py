"""Pair Terraform's resource types with Pulumi's tokens. Neither side records the other's name."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from difflib import SequenceMatcher

# A field that more tokens than this have, such as `name`, suggests no candidate.
_COMMON = 150
_LEAST_SHARED_FIELDS = 0.5
_LEAST_SCORE = 1.2


def letters(name: str) -> str:
    return re.sub(r"[^a-z0-9]", "", name.lower())


def stem(name: str) -> str:
    """What a field's name has in common with its plural, in either tool's style."""
    return re.sub(r"[eisy]+$", "", letters(name))


def module_and_class(token: str) -> tuple[str, str]:
    _, module, name = token.split(":")
    return module.partition("/")[0].removeprefix("index"), name


def pair_by_likeness(
    types: Mapping[str, Collection[str]], tokens: Mapping[str, Collection[str]]
) -> dict[str, str]:
    """Both arguments give the names of each resource's inputs. The best pairs are made first."""
    stems = {token: set(map(stem, fields)) for token, fields in tokens.items()}
    by_clue = defaultdict(list)
    for token, fields in stems.items():
        for clue in (*fields, *_spellings(token)):
            by_clue[clue].append(token)
    scored = []
    for name, inputs in types.items():
        fields, spelling = set(map(stem, inputs)), letters(name.partition("_")[2])
        groups = (by_clue[clue] for clue in (*fields, spelling))
        for token in {token for group in groups if len(group) <= _COMMON for token in group}:
            together = fields | stems[token]
            shared = len(fields & stems[token]) / len(together) if together else 1
            if shared >= _LEAST_SHARED_FIELDS or spelling in _spellings(token):
                scored.append((-shared - _name_likeness(spelling, token), name, token))
    pairs: dict[str, str] = {}
    taken = set()
    for score, name, token in sorted(scored):
        if -score >= _LEAST_SCORE and name not in pairs and token not in taken:
            pairs[name] = token
            taken.add(token)
    return pairs


def _spellings(token: str) -> tuple[str, str]:
    module, name = module_and_class(token)
    return letters(module + name), letters(name)


def _name_likeness(spelling: str, token: str) -> float:
    """The class's name counts with and without its module, which Terraform often leaves out."""
    whole, short = (SequenceMatcher(None, spelling, each).ratio() for each in _spellings(token))
    return max(whole, 0.97 * short)
