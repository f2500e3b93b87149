"""The hub's real client, in processes of its own, against a small hub on a loopback port."""

import hashlib
import json
import os
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from safetensors.numpy import save

REVISION = "a" * 40
WEIGHTS = save({"weight": np.arange(6_000_000, dtype=np.float32)})  # the client writes 10 MB at a time
FILES = {"config.json": b"{}", "tokenizer.json": b"[]", "model.safetensors": WEIGHTS}
PATIENCE = 120  # seconds
FETCH = f"""
import sys
from inktrace import InktraceError
from inktrace.scorers.hub import HubModel, fetch_model
try:
    fetch_model(HubModel("some/model", "{REVISION}"), lambda now: print(now.done, flush=True))
except InktraceError as error:
    sys.exit(error.message)
"""


class Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        name = self.path.split("/")[-1]
        listing = {"id": "some/model", "sha": REVISION, "siblings": [{"rfilename": one} for one in FILES]}
        whole = FILES.get(name) or json.dumps(listing).encode()
        start = int(self.headers.get("Range", "bytes=0-")[6:].split("-")[0])
        self.send_response(206 if start else 200)
        self.send_header("X-Repo-Commit", REVISION)
        self.send_header("ETag", hashlib.sha256(whole).hexdigest())
        self.send_header("Content-Length", str(len(whole) - start))
        if start:
            self.send_header("Content-Range", f"bytes {start}-{len(whole) - 1}/{len(whole)}")
        self.end_headers()
        return whole, start

    def do_GET(self):
        whole, start = self.do_HEAD()
        if whole is WEIGHTS:
            self.server.starts.append(start)
            self.wfile.write(whole[start:-100])
            self.server.finish.wait(PATIENCE)
            start = -100
        self.wfile.write(whole[start:])

    def log_message(self, *_):
        pass


@pytest.fixture
def hub():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.starts, server.finish, server.handle_error = [], threading.Event(), lambda *_: None
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.finish.set()
        server.shutdown()


def fetch(port, cache):
    own = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
    own |= {"HF_ENDPOINT": f"http://127.0.0.1:{port}", "HF_HOME": str(cache), "no_proxy": "127.0.0.1"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-c", FETCH], env=own, text=True, **pipes)


def under_way(process):
    assert any(int(done) > 1_000_000 for done in process.stdout), process.stderr.read()
    return process


def outcome(process):
    return process.communicate(timeout=PATIENCE)[1], process.returncode


def weights_in(cache):
    return (cache / "hub/models--some--model/snapshots" / REVISION / "model.safetensors").read_bytes()


def test_with_no_network_it_says_so_in_a_line(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        complaint, status = outcome(fetch(deaf.getsockname()[1], tmp_path))
    assert (status, "Traceback" in complaint) == (1, False)
    assert "needs the internet: check the connection and try again" in complaint


def test_a_killed_download_goes_on_where_it_stopped(hub, tmp_path):
    with under_way(fetch(hub.server_port, tmp_path)) as first:
        first.kill()
    hub.finish.set()
    assert outcome(fetch(hub.server_port, tmp_path))[1] == 0
    assert weights_in(tmp_path) == WEIGHTS
    assert hub.starts[0] == 0 < hub.starts[1]


def test_two_at_once_share_one_download(hub, tmp_path):
    both = [under_way(fetch(hub.server_port, tmp_path)) for _ in range(2)]
    hub.finish.set()
    assert [outcome(one)[1] for one in both] == [0, 0]
    assert (weights_in(tmp_path) == WEIGHTS, hub.starts) == (True, [0])
