"""Running rules on resources."""
