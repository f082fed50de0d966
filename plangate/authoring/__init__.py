"""Tools for people who write rules: test, lint, explain, evaluate and scaffold."""
