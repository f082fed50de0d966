"""Patterns in which `*` is the only wildcard, since URNs and type tokens hold `[`, `?` and `/`."""


def glob_matches(pattern: str, text: str) -> bool:
    """Whether `pattern` matches the whole of `text`. Never backtracks."""
    if "*" not in pattern:
        return pattern == text
    first, *middle, last = pattern.split("*")
    start, end = len(first), len(text) - len(last)
    if start > end or not text.startswith(first) or not text.endswith(last):
        return False
    for part in middle:
        start = text.find(part, start, end)
        if start < 0:
            return False
        start += len(part)
    return True
