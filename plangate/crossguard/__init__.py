"""The Pulumi policy pack. A pack's `__main__.py` calls `serve`."""

from .server import serve

__all__ = ["serve"]
