"""As much of Pulumi Cloud as `pulumi policy publish` calls, on a local port."""

import contextlib
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._answer({"githubLogin": "acme", "name": "acme"} if self.path == "/api/user" else {})

    def do_POST(self):
        if body := self._body():
            self.server.declared = json.loads(body)
        self._answer({"version": 1, "uploadURI": f"{self.server.url}/upload"})

    def do_PUT(self):
        self.server.archive = self._body()
        self._answer({})

    def _body(self):
        return self.rfile.read(int(self.headers.get("Content-Length", 0)))

    def _answer(self, value):
        data = json.dumps(value).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def stand_in_cloud():
    """Once a pack is published, it has its metadata as `declared` and its files as `archive`."""
    with HTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
