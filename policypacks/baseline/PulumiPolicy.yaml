runtime:
  name: python
  # Otherwise a uv or Poetry lock file above the pack would choose its Python.
  options: {toolchain: pip}
description: plangate's built-in rules and CRD validation, each at its default level
