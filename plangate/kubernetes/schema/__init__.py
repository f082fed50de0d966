"""One version of a CRD applied to one object, in small passes in the API server's order."""
