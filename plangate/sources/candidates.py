"""The paths of a run to the files that it looks at."""

import os
from collections.abc import Iterable, Sequence
from functools import partial

from plangate.documents.files import files_under, unreadable
from plangate.model import skipped
from plangate.model.errors import InputError
from plangate.model.globs import glob_matches
from plangate.model.skipped import Skipped

# Past states and downloaded modules, which are not what is deployed.
_CACHES = tuple(
    os.sep + os.path.join(*parts)
    for parts in ((".pulumi", "backups"), (".pulumi", "history"), (".terraform",))
)


class Candidates:
    """The files to read. One that is reached twice is listed once.

    exclude: paths or globs from the working directory. One that starts with `*` matches anywhere.
    is_lenient: treat named files as if a directory held them.
    """

    def __init__(self, paths: Iterable[str], exclude: Sequence[str], is_lenient: bool) -> None:
        self.excluded: list[Skipped] = []
        self.errors: list[InputError] = []
        self._patterns = [variant for each in exclude if each for variant in _variants(each)]
        self._by_identity: dict[str, tuple[str, bool]] = {}
        for path in paths:
            if path == "-":
                self._by_identity[path] = (path, True)
            elif os.path.isdir(path):
                self._add_directory(path)
            elif not is_lenient or not os.path.isfile(path):
                self._by_identity[os.path.realpath(path)] = (path, True)
            elif not self._leaves_out(path, os.curdir):
                self._by_identity[os.path.realpath(path)] = (path, False)

    @property
    def files(self) -> list[tuple[str, bool]]:
        """Each with whether it must be of one of our formats."""
        return list(self._by_identity.values())

    def _add_directory(self, directory: str) -> None:
        leaves_out = partial(self._leaves_out, scanned=directory)
        for file in files_under(directory, leaves_out, self._note_error):
            self._by_identity.setdefault(os.path.realpath(file), (file, False))

    def _note_error(self, error: OSError) -> None:
        self.errors.append(unreadable(error, error.filename))

    def _leaves_out(self, path: str, scanned: str) -> bool:
        if (os.sep + path).endswith(_CACHES):
            return True
        if not self._patterns:
            return False
        absolute = _with_slashes(os.path.abspath(path))
        # So that `*test*` does not match the directories above the ones that are scanned.
        top = os.path.commonpath([os.getcwd(), os.path.abspath(scanned)])
        if top != os.getcwd():
            top = os.path.dirname(os.path.abspath(scanned))
        relative = "/" + _with_slashes(os.path.relpath(path, top))
        for pattern in self._patterns:
            if glob_matches(pattern, relative if pattern.startswith("*") else absolute):
                self.excluded.append(Skipped(path, skipped.EXCLUDED, "is excluded"))
                return True
        return False


def _variants(pattern: str) -> list[str]:
    """A pattern also stands for all that is below it, and `/**/` also for `/`."""
    whole = os.path.normpath(pattern) if pattern.startswith("*") else os.path.abspath(pattern)
    whole = _with_slashes(whole)
    return [each + below for each in {whole, whole.replace("/**/", "/")} for below in ("", "/*")]


def _with_slashes(path: str) -> str:
    return path.replace(os.sep, "/")
