"""The generator of `plangate/views/tables/`. See `__main__.py`."""
