"""Where a report points for each finding."""

import os
from collections.abc import Callable
from typing import NamedTuple

from plangate.model.finding import Finding
from plangate.model.origin import Location
from plangate.model.resource import STDIN


class Places(NamedTuple):
    """
    source_root: the Pulumi project's directory, to which its source positions are relative.
    stand_in: the file to point at when the input came from stdin.
    in_repository: gives a file's path from the root of the repository, or `<stdin>` for a pipe.
    """

    source_root: str = ""
    stand_in: str = "Pulumi.yaml"
    in_repository: Callable[[str], str] = os.path.normpath

    def source(self, finding: Finding) -> Location | None:
        """Where a person would edit, as a path from the working directory."""
        source = finding.source
        if source is None or finding.resource.origin.is_manifest or not self.source_root:
            return source
        return Location(os.path.normpath(f"{self.source_root}/{source.file}"), source.line)

    def anchor(self, finding: Finding) -> Location:
        """For CI systems, which need a file of the repository and a line for everything."""
        source = self.source(finding)
        file = source.file if source else finding.file
        if self.is_stream(file):
            return self.whole()
        return Location(self.in_repository(file), source.line if source else finding.line or 1)

    def whole(self, file: str = STDIN) -> Location:
        """The anchor for what concerns a scanned file as a whole."""
        return Location(self.in_repository(self.stand_in if self.is_stream(file) else file), 1)

    def is_stream(self, file: str) -> bool:
        return not file or self.in_repository(file) == STDIN
