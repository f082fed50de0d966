"""The resource types that have a schema, and the tokens that cannot be right."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache, cached_property

from plangate.kubernetes.crds.builtin import KIND, pod_identity_association
from plangate.kubernetes.custom_resources import CustomResources
from plangate.model.globs import glob_matches
from plangate_cel.checker.types import DYN, CelType, union

from .packages import read_packages
from .shapes import Shapes, is_near

_KUBERNETES = "kubernetes:"


class Catalog:
    """Raises `InputError` for a path that holds no usable schema."""

    def __init__(
        self, schemas: Sequence[str], crds: Sequence[str], cache_directory: str | None = None
    ) -> None:
        packages = [package for path in schemas for package in read_packages(path)]
        self._packages = {token: package for package in packages for token in package.tokens}
        self._namespaces = {each for package in packages for each in package.namespaces}
        self.custom_resources = CustomResources(crds, cache_directory)
        self.inputs = cache(self._inputs)
        self.objection = cache(self._objection)

    def inputs_of_any(self, patterns: Sequence[str]) -> CelType:
        """Anything, if one has no schema, unless it is the namesake of a kind that has a CRD."""
        known = [each for each in patterns if self.inputs(each)]
        if len(known) == len(patterns):
            return union(map(self.inputs, known))
        names = {(_package(each), _kind(each)) for each in known}
        if all((_package(each), _kind(each)) in names for each in patterns):
            tokens = (token for each in known for token in self._matching(each))
            return union(self._custom(token, is_loose=True) or DYN for token in tokens) or DYN
        return DYN

    def _inputs(self, pattern: str) -> CelType:
        """Of the types that a token or glob stands for. Empty if none has a schema."""
        if pattern in self._packages:
            return self._packages[pattern].inputs(pattern)
        if (plain := _unversioned(pattern)) in self._packages:
            return self.inputs(plain)
        if "*" in pattern:
            return union(map(self.inputs, self._matching(pattern)))
        return self._custom(pattern, is_loose=False)

    def _custom(self, token: str, is_loose: bool) -> CelType:
        schema = self.custom_resources.schema_for(token)
        return () if schema is None else Shapes({}, is_loose).kubernetes_object(schema, token)

    @cached_property
    def _tokens(self) -> list[str]:
        return [*self._packages, *self.custom_resources.known_types()]

    def _matching(self, glob: str) -> list[str]:
        # A catalog of CRDs knows its kinds only in lower case.
        found = [
            token
            for token in self._tokens
            if glob_matches(glob.lower() if token.islower() else glob, token)
        ]
        # The built-in CRD says nothing of the other kinds that a wide glob is meant for.
        is_builtin = self.custom_resources.definition(KIND, {}) is pod_identity_association()
        is_incidental = is_builtin and not glob.endswith(KIND.name)
        return [each for each in found if not (is_incidental and each == KIND.resource_type)]

    def _objection(self, pattern: str) -> str:
        """Why no resource can have this type. Empty if one can, or if no schema would tell."""
        if self.inputs(pattern) or glob_matches(pattern, KIND.resource_type):
            return ""
        if re.match(r"kubernetes:v\d\w*:", pattern):
            return (
                f"'{pattern}' names no group; did you mean '{pattern.replace(':', ':core/', 1)}'?"
            )
        namespace, rest = _split(pattern)
        nearest = self._in_near_namespace(namespace, rest)
        is_covered = namespace in self._namespaces and namespace != "pulumi"
        own = [each for each in self._tokens if _split(each)[0] == namespace]
        if pattern.startswith(_KUBERNETES):
            # A group's CRDs come one by one, so only a near miss proves a mistake.
            is_covered = any(is_near(_kind(pattern), _kind(each)) for each in own) or any(
                each in self._packages and "/" in each for each in own
            )
        if is_covered:
            nearest = _nearest(pattern, own)
        elif not nearest and not _is_well_formed(pattern):
            nearest = _nearest(pattern, self._tokens)
        if not is_covered and not nearest:
            return ""
        hint = f"; did you mean '{nearest}'?" if nearest else ""
        return f"no type in the schemas matches '{pattern}'{hint}"

    def _in_near_namespace(self, namespace: str, rest: str) -> str:
        """The pattern with its package or group mended, if it then has a schema."""
        is_glob = "*" in rest
        for known in dict.fromkeys(_split(token)[0] for token in self._tokens):
            # `awsx` and `azuread` are packages of their own.
            is_relative = is_glob and namespace.startswith(known) and len(namespace) > len(known)
            is_typo = "*" not in namespace and is_near(namespace, known) and not is_relative
            if is_typo and self.inputs(known + rest):
                return known + rest
        return ""


def _unversioned(pattern: str) -> str:
    """azure-native has a module for each API version, which its schema does not list."""
    return re.sub(r"^(azure-native:\w+)/(?:v?\*|v\d{8}\w*):", r"\1:", pattern)


def _is_well_formed(pattern: str) -> bool:
    return "*" in pattern or pattern.count(":") >= 2


def _split(token: str) -> tuple[str, str]:
    """After the package, or after the group of a Kubernetes type."""
    is_grouped = token.count(":") == 2 and "/" in token and is_near(_package(token), "kubernetes")
    namespace = token.partition("/" if is_grouped else ":")[0]
    return namespace, token[len(namespace) :]


def _package(token: str) -> str:
    return token.partition(":")[0]


def _kind(token: str) -> str:
    return token.rpartition(":")[2]


def _nearest(pattern: str, tokens: Sequence[str]) -> str:
    namesakes = [each for each in tokens if _kind(each).lower() == _kind(pattern).lower()]
    if not _is_well_formed(pattern) and not namesakes:
        return "".join(get_close_matches(pattern, tokens, n=1, cutoff=0.9))
    return "".join(
        get_close_matches(pattern, namesakes or tokens, n=1, cutoff=0 if namesakes else 0.5)
    )
