"""Write rules/aws/taggable.txt from the wheel of pulumi-aws.

Usage: python scripts/aws_taggable.py .tools/sdks/pulumi_aws-*.whl

A type is taggable if it has the output `tagsAll`, which joins its `tags` and the provider's
`defaultTags`. An Auto Scaling group has none: its tags are a list, and it inherits nothing.
"""

import re
import sys
from pathlib import Path
from zipfile import ZipFile

TAGGABLE = Path(__file__).resolve().parents[1] / "rules" / "aws" / "taggable.txt"

_TOKEN = re.compile(r"__self__\)\.__init__\(\n +'(aws:[^']+)'")


def taggable_types(wheel: Path) -> list[str]:
    with ZipFile(wheel) as archive:
        sources = (archive.read(name).decode() for name in archive.namelist() if name[-3:] == ".py")
        tagged = (source for source in sources if "def tags_all(" in source)
        return sorted(token for source in tagged for token in _TOKEN.findall(source))


if __name__ == "__main__":
    TAGGABLE.write_text("".join(f"{token}\n" for token in taggable_types(Path(sys.argv[1]))))
