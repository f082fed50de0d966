"""Tools for people who write rules: test, lint, describe, evaluate and scaffold."""
