runtime: python
description: plangate's built-in rules and CRD validation, each at its default level
