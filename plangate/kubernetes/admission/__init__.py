"""ValidatingAdmissionPolicies, judged as the API server judges them."""

from .policies import AdmissionPolicies

__all__ = ["AdmissionPolicies"]
