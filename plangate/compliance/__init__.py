"""Frameworks, the status of their controls, and which resources the rules looked at."""
