"""What the commands take from their surroundings."""

import os

from plangate.gate.config import Config, config_in, load_config


def find_config(named: str | None) -> Config:
    """The named file, else `plangate.yaml` in the working directory, else the defaults."""
    return config_in("") if named is None else load_config(named)


def cache_directory() -> str:
    """Where plangate may keep what it can work out again. It need not exist yet."""
    base = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser(os.path.join("~", ".cache"))
    return os.environ.get("PLANGATE_CACHE_DIR") or os.path.join(base, "plangate")
