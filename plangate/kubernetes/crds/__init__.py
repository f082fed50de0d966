"""Where schemas come from: CRDs, Crossplane XRDs, catalogs, and the one that is built in."""
