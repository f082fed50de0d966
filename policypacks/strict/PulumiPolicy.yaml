runtime: python
description: plangate's built-in rules and CRD validation, with advisory rules made mandatory
