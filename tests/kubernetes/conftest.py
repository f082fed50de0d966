import pytest

from tests.kubernetes.api_server import running_api_server
from tests.support.needs import program


@pytest.fixture(scope="package")
def server():
    for name in ("kube-apiserver", "etcd", "openssl"):
        program(name)
    with running_api_server() as running:
        yield running
