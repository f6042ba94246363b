import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tallymark.storage.store.connect import connect


class Receiver(ThreadingHTTPServer):
    """A mock webhook on loopback. `answer` gives each request's status, and `accepted` holds those that got a 200."""

    secret = "T0-B0-secret-part"

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/services/{self.secret}"
        self.answer = lambda body: 200
        self.headers = {"Location": "/elsewhere"}
        self.paths, self.accepted = [], []


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.paths.append(self.path)
        if (status := self.server.answer(body)) == 200:
            self.server.accepted.append(body)
        self.send_response(status)
        for header in self.server.headers.items():
            self.send_header(*header)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def receiver():
    with Receiver() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def connection(service):
    with connect(service.database_url) as opened:
        yield opened
        opened.execute("delete from tallymark_raw.webhooks")
