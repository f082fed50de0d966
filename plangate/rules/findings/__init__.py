"""Turning a result other than true into a finding."""
