"""Kubernetes' URL library. It accepts what Go's `net/url` does, which `urlsplit` does not."""

import re
from collections.abc import Iterator
from urllib.parse import quote, unquote, unquote_plus, unquote_to_bytes

from ..budget import spend, spend_on_text
from ..errors import EvalError
from ..functions import Overload
from ..values import Opaque
from .addresses import parse_address
from .text import shown, utf8

_PARSE_COST = 80
_UNRESERVED = r"A-Za-z0-9\-_.~!$&'()*+,;=:"
_CONTROL = re.compile(r"[\x00-\x1f\x7f]")
_SCHEME = re.compile(r"(?:([A-Za-z][A-Za-z0-9+.-]*+):)?")
_BROKEN_ESCAPE = re.compile(r"%(?![0-9A-Fa-f]{2}).{0,2}")
_USER = re.compile(rf"[{_UNRESERVED}%@]*")
_PORT = re.compile(r"(?::[0-9]*)?")
# In a host only `%` itself and bytes beyond ASCII may be escaped.
_HOST_ESCAPE = re.compile(r"%(?!25)[0-7].")
_NOT_IN_HOST = re.compile(r"[ #/?@\\^`{|}]")
_WELL_ESCAPED_PATH = re.compile(rf"[{_UNRESERVED}@\[\]%/]*")


class URL(Opaque):
    """`path` is escaped. `query` starts with its `?`, and `user` ends with its `@`.

    `opaque` is what follows the scheme when no path does, as in `mailto:`, or else the `//`.
    """

    __slots__ = ("fragment", "host", "opaque", "path", "query", "scheme", "user")
    kind = "kubernetes.URL"

    def __init__(self) -> None:
        self.scheme = self.opaque = self.user = self.host = ""
        self.path = self.query = self.fragment = ""

    def identity(self) -> object:
        text = str(self)
        spend_on_text(len(text))
        return text

    def __str__(self) -> str:
        start = f"{self.scheme}:" if self.scheme else ""
        end = self.query + (self.fragment and f"#{self.fragment}")
        return start + self.opaque + self.user + self.host + self.path + end

    def host_and_port(self) -> tuple[str, str]:
        spend_on_text(len(self.host))
        name, colon, port = self.host.rpartition(":")
        if not colon or not _PORT.fullmatch(colon + port):
            name, port = self.host, ""
        return name[1:-1] if name.startswith("[") and name.endswith("]") else name, port

    def parameters(self) -> dict[str, list[str]]:
        """A pair that cannot be read is left out."""
        spend(len(self.query))
        found: dict[str, list[str]] = {}
        for pair in self.query[1:].split("&"):
            if pair and ";" not in pair and not _BROKEN_ESCAPE.search(pair):
                key, _, value = pair.partition("=")
                found.setdefault(unquote_plus(key), []).append(unquote_plus(value))
        return found


def _checked_escapes(text: str) -> str:
    if broken := _BROKEN_ESCAPE.search(text):
        raise ValueError(f"invalid URL escape {shown(broken.group())}")
    return text


def _escaped(text: str) -> str:
    """As written if nothing in it needs escaping, or else decoded and escaped afresh."""
    if _WELL_ESCAPED_PATH.fullmatch(_checked_escapes(text)):
        return text
    return quote(unquote_to_bytes(utf8(text)), safe="$&+,/:;=@")


def _host_text(text: str) -> str:
    if escape := _HOST_ESCAPE.search(_checked_escapes(text)):
        raise ValueError(f"invalid URL escape {shown(escape.group())}")
    if character := _NOT_IN_HOST.search(text):
        raise ValueError(f"invalid character {shown(character.group())} in host name")
    return unquote(text)


def _checked_port(text: str) -> str:
    if not _PORT.fullmatch(text):
        raise ValueError(f"invalid port {shown(text)} after host")
    return text


def _host(text: str) -> str:
    if "[" not in text:
        _checked_port(text[text.rfind(":") :] if ":" in text else "")
        return _host_text(text)
    literal, closing, port = text.rpartition("[")[2].rpartition("]")
    if not closing:
        raise ValueError("missing ']' in host")
    _checked_port(port)
    address, percent, zone = literal.partition("%25")
    if ":" not in address or not parse_address(address) or (percent and not zone):
        raise ValueError(f"invalid host: {shown(literal)} is not an IPv6 address")
    # A zone may escape any character that a host may hold, and a space.
    _host_text(re.sub("%[2-7][0-9A-Fa-f]", lambda e: unquote(e[0]).strip(" %"), zone))
    return f"[{unquote(literal)}]{port}"


def _parse(text: str, as_request: bool) -> URL:
    """The target of a request is absolute, and in it `#` and a leading `//` are not special."""
    spend(_PARSE_COST + len(text))
    url = URL()
    if not as_request:
        text, _, fragment = text.partition("#")
        url.fragment = _escaped(fragment)
    if _CONTROL.search(text):
        raise ValueError("net/url: invalid control character in URL")
    if not text or text[0] == ":":
        raise ValueError("missing protocol scheme" if text else "empty url")
    _, scheme, rest = _SCHEME.split(text, maxsplit=1)
    url.scheme = (scheme or "").lower()
    rest, mark, query = rest.partition("?")
    url.query = mark + query
    if not rest.startswith("/") and text != "*":
        if not scheme:
            raise ValueError("invalid URI for request")
        url.opaque = rest
        return url
    if rest.startswith("//") and (scheme or not (as_request or rest.startswith("///"))):
        authority, slash, path = rest[2:].partition("/")
        user, at, host = authority.rpartition("@")
        url.host = _host(host)
        if not _USER.fullmatch(user):
            raise ValueError("net/url: invalid userinfo")
        url.opaque, url.user, rest = "//", unquote(_checked_escapes(user)) + at, slash + path
    url.path = _escaped(rest)
    return url


def request_fault(text: str) -> str | None:
    """Why `text` is neither an absolute URL nor an absolute path."""
    try:
        _parse(text, as_request=True)
    except ValueError as fault:
        return f"parse {shown(text)}: {fault}"
    return None


def _url(text: str) -> URL:
    try:
        _parse(text, as_request=True)
        return _parse(text, as_request=False)
    except ValueError as fault:
        context = "URL parse error during conversion from string"
        raise EvalError(f"{context}: parse {shown(text)}: {fault}") from None


def overloads(kubernetes: bool) -> Iterator[Overload]:
    yield Overload("url(string) -> kubernetes.URL", _url)
    yield Overload("isURL(string) -> bool", lambda text: request_fault(text) is None)
    yield Overload("<kubernetes.URL>.getScheme() -> string", lambda url: url.scheme, cheap=True)
    yield Overload("<kubernetes.URL>.getHost() -> string", lambda url: url.host, cheap=True)
    yield Overload("<kubernetes.URL>.getHostname() -> string", lambda url: url.host_and_port()[0])
    yield Overload("<kubernetes.URL>.getPort() -> string", lambda url: url.host_and_port()[1])
    yield Overload("<kubernetes.URL>.getEscapedPath() -> string", lambda url: url.path, cheap=True)
    yield Overload("<kubernetes.URL>.getQuery() -> map(string, list(string))", URL.parameters)
