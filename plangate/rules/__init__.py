"""Loading, matching and evaluating rules, and the functions that rules get beyond CEL's."""
