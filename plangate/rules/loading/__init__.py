"""Finding and reading rules: the built-in ones, and those of users."""
