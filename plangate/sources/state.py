"""`pulumi stack export`, and a file backend's checkpoint."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Raw, Struct

from plangate.model.errors import InputError
from plangate.model.resource import Resource, Stack, Unchecked

from .pulumi_file import PulumiFile, Record

_NEWEST_VERSION = 4


class Deployment(Struct):
    resources: list[Record] | None = None
    pending_operations: list[Raw] | None = None


class _Checkpoint(Struct):
    stack: str
    latest: Deployment | None = None


class Export(Struct):
    version: int
    deployment: Deployment | None


class CheckpointFile(Struct):
    version: int
    checkpoint: _Checkpoint


class _Groups(Mapping[str, Sequence[Resource]]):
    """Most types are matched by no rule, so their resources are never built."""

    def __init__(self, records: list[Record], file: PulumiFile) -> None:
        self._file = file
        self._built: dict[str, list[Resource]] = {}
        groups = defaultdict(list)
        for record in records:
            groups[record.type].append(record)
        self._records = dict(groups)

    def __getitem__(self, resource_type: str) -> Sequence[Resource]:
        if resource_type not in self._built:
            self._built[resource_type] = [*map(self._file.resource, self._records[resource_type])]
        return self._built[resource_type]

    def __iter__(self) -> Iterator[str]:
        return iter(self._records)

    def __len__(self) -> int:
        return len(self._records)


def read_state(state: Export | CheckpointFile, file: PulumiFile) -> Stack:
    if state.version > _NEWEST_VERSION:
        cause = f"state version {state.version} is newer than this plangate reads; upgrade plangate"
        raise InputError(cause, file.file)
    deployment = state.deployment if isinstance(state, Export) else state.checkpoint.latest
    deployment = deployment or Deployment()
    # A replaced resource whose deletion failed stays behind under the same URN.
    records = [record for record in deployment.resources or () if not record.delete]
    pending = len(deployment.pending_operations or ())
    return Stack(
        by_type=_Groups(records, file),
        size=len({record.urn for record in records}),
        complete=not pending,
        unchecked=[_interrupted(pending, file.file)] if pending else [],
    )


def _interrupted(count: int, file: str) -> Unchecked:
    operations = "1 operation" if count == 1 else f"{count} operations"
    message = (
        f"{file} holds {operations} that never finished; run `pulumi refresh` and export again"
    )
    return Unchecked("pending-operation", count, message)
