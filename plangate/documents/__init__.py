"""JSON and YAML to data, with positions on demand, within limits."""
