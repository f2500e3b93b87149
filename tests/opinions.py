"""Stand-ins for the second opinion's tests: a scripted chat server, a tiny BART, and plain sentences."""

import json
import shutil
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from inktrace.consistency.models import SMALL
from inktrace.consistency.settings import settings_file
from inktrace.scorers.hub import HubModel, fetch_model
from inktrace.text import Sentence, Word

GUESS = "Computers also give every pupil new ways to study at home."


def sentences(*texts):
    found, start = [], 0
    for text in texts:
        found.append(
            Sentence(start, start + len(text), tuple(Word(word, start, start) for word in text.split()))
        )
        start += len(text) + 1
    return found


def configure(**settings):
    settings_file().parent.mkdir(parents=True, exist_ok=True)
    settings_file().write_text(json.dumps(settings))


def says(content):
    return 200, {"choices": [{"message": {"role": "assistant", "content": content}}]}, {}


class ChatServer(ThreadingHTTPServer):
    """Gives `answers` in turn, the last for ever. Each is (status, body, headers), or None for silence."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.answers = [says(GUESS)]
        self.requests = []
        self.hung_up = threading.Event()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers, asked))
        answers = self.server.answers
        answer = answers.pop(0) if len(answers) > 1 else answers[0]
        if answer is None:
            self.rfile.read()
            self.server.hung_up.set()
            return
        status, body, headers = answer
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    def log_message(self, *_):
        pass


@contextmanager
def chat_server():
    with ChatServer() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def toy_bart(folder):
    """Random weights in the real architecture: the real model is 1.6 GB, and has the `full` tests."""
    import torch
    from transformers import BartConfig, BartForConditionalGeneration

    torch.manual_seed(0)
    sizes = {
        f"{half}_{name}": 2
        for half in ("encoder", "decoder")
        for name in ("layers", "attention_heads", "ffn_dim")
    }
    config = BartConfig(vocab_size=49152, d_model=8, init_std=0.5, **sizes)
    BartForConditionalGeneration(config).save_pretrained(folder)
    shutil.copy(fetch_model(SMALL, lambda _: None) / "tokenizer.json", folder)
    return HubModel(str(folder), "toy")
