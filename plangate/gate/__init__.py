"""From findings to a verdict: config, rule selection, waivers and the baseline."""
