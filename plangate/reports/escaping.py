"""Keeping users' text as text."""


def printable(text: str) -> str:
    """One line that neither a terminal nor a CI runner takes for a command."""
    text = visible(text).replace("##[", r"##\[").replace("##vso[", r"##vso\[")
    return text.replace("::", r"\::", 1) if text.lstrip().startswith("::") else text


def visible(text: str) -> str:
    """With line breaks, control characters and invisible ones spelled as escapes."""
    if text.isprintable():
        return text
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)
