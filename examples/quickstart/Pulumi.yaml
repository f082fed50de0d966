name: shop
runtime: python
description: A stack with three mistakes, which needs no cloud account
# State stays in this directory, so there is no login.
backend:
  url: file://.
