"""A real kube-apiserver and its etcd, on free loopback ports."""

import contextlib
import http.client
import json
import secrets
import socket
import ssl
import subprocess
import tempfile
import time
from pathlib import Path

CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"
DRY_RUN = "?dryRun=All&fieldValidation=Strict"
_PATIENCE_SECONDS = 180
# The server drops a connection that is idle for 90 seconds. A closed one opens again on use.
_IDLE_SECONDS = 30


class ApiServer:
    """One kept-alive connection."""

    def __init__(self, port, token, certificate):
        self._headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        context = ssl.create_default_context(cafile=certificate)
        self._connection = http.client.HTTPSConnection("127.0.0.1", port, context=context)
        self._last_used = time.monotonic()

    def send(self, method, path, body=None):
        """The status code and the answer, decoded if it is JSON."""
        status, data = self.send_text(method, path, body and json.dumps(body))
        return status, json.loads(data) if data.startswith(b"{") else data

    def send_text(self, method, path, text):
        if time.monotonic() - self._last_used > _IDLE_SECONDS:
            self._connection.close()
        self._last_used = time.monotonic()
        try:
            self._connection.request(method, path, text, self._headers)
            response = self._connection.getresponse()
            return response.status, response.read()
        except OSError:
            self._connection.close()
            raise

    def create(self, path, body):
        status, answer = self.send("POST", path, body)
        assert status == 201, answer
        return answer

    def install(self, crds):
        for crd in crds:
            self.create(CRDS, crd)
        for crd in crds:
            version = next(each["name"] for each in crd["spec"]["versions"] if each["served"])
            path = collection(crd, version)
            wait_until(lambda path=path: self.send("GET", path)[0] == 200)

    def close(self):
        self._connection.close()


def collection(crd, version, namespace="default"):
    """Where objects of this CRD are created."""
    spec = crd["spec"]
    scope = f"namespaces/{namespace}/" if spec["scope"] == "Namespaced" else ""
    return f"/apis/{spec['group']}/{version}/{scope}{spec['names']['plural']}"


def wait_until(condition):
    """The first true result of `condition`, which may fail to connect meanwhile."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with contextlib.suppress(OSError):
            if result := condition():
                return result
        time.sleep(0.1)
    raise TimeoutError("kube-apiserver did not get ready")


@contextlib.contextmanager
def running_api_server(flags=""):
    """Needs etcd, kube-apiserver and openssl on PATH."""
    with contextlib.ExitStack() as stack:
        directory = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        token = secrets.token_hex(16)
        (directory / "tokens.csv").write_text(f"{token},admin,admin,system:masters\n")
        subprocess.run(["openssl", "genrsa", "-out", "sa.key"], cwd=directory, check=True)
        *etcd_ports, port = _free_ports(3)
        client, peer = (f"http://127.0.0.1:{each}" for each in etcd_ports)
        for command in (_etcd(client, peer), f"{_kube_apiserver(client, port)} {flags}"):
            process = subprocess.Popen(command.split(), cwd=directory, stderr=subprocess.DEVNULL)
            stack.callback(process.wait)
            stack.callback(process.kill)

        def connected():
            assert process.poll() is None, "kube-apiserver stopped"
            server = ApiServer(port, token, directory / "certs" / "apiserver.crt")
            stack.callback(server.close)
            probes = ("/readyz", "/api/v1/namespaces/default")
            return all(server.send("GET", path)[0] == 200 for path in probes) and server

        yield wait_until(connected)


def _free_ports(count):
    with contextlib.ExitStack() as stack:
        held = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in held]


def _etcd(client, peer):
    return f"""etcd --data-dir etcd --unsafe-no-fsync
        --listen-client-urls {client} --advertise-client-urls {client}
        --listen-peer-urls {peer} --initial-advertise-peer-urls {peer}
        --initial-cluster default={peer}"""


def _kube_apiserver(etcd, port):
    return f"""kube-apiserver --etcd-servers {etcd} --cert-dir certs
        --bind-address 127.0.0.1 --advertise-address 127.0.0.1 --secure-port {port}
        --endpoint-reconciler-type none --service-cluster-ip-range 10.0.0.0/24
        --token-auth-file tokens.csv --authorization-mode AlwaysAllow
        --service-account-key-file sa.key --service-account-signing-key-file sa.key
        --service-account-issuer https://127.0.0.1:{port}
        --disable-admission-plugins ServiceAccount --enable-priority-and-fairness=false"""
