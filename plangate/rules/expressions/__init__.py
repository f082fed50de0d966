"""A rule's expressions: compiling them, what they need, and the names that they read."""
