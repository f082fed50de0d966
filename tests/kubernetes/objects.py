"""Checking one object as a scan does, and putting the server's answer in the same terms."""

import json

from plangate.documents.reader import read_documents
from plangate.kubernetes.admission import AdmissionPolicies
from plangate.kubernetes.custom_resources import CustomResources
from plangate.model.resource import Stack
from plangate.model.results import Results
from plangate.sources.manifests import read_manifests

BOTH_RULES = ("crd-schema", "crd-validation")


def documents(*objects):
    return read_documents("\n".join(map(json.dumps, objects)).encode(), "objects.json")


def manifest(body, old=None):
    (resource,) = read_manifests(documents(body))
    if old is not None:
        resource.encoded_old = manifest(old).inputs
    return resource


def findings_for(checker, body, old=None, enabled=BOTH_RULES):
    results = Results()
    checker.check(Stack.of([manifest(body, old)]), enabled, results)
    assert not results.unchecked
    return results.findings


def server_field(field):
    return "" if field in (None, "<nil>") else field


def admission_findings(policies, body, old=None, custom_resources=None):
    checker = AdmissionPolicies(documents(*policies), custom_resources or CustomResources([], None))
    results = Results()
    checker.check(Stack.of([manifest(body, old)]), [each.id for each in checker.infos], results)
    return results.findings
