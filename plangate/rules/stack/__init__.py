"""`resource` and `stack`, as expressions see them."""
