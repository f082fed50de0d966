"""ValidatingAdmissionPolicies, applied as the API server applies them."""

from .policies import Admission, AdmissionPolicies

__all__ = ["Admission", "AdmissionPolicies"]
