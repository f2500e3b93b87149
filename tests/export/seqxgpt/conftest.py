import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from random import Random
from types import SimpleNamespace

import pytest
import torch
from transformers import PreTrainedTokenizerFast

from inktrace_export.corpus import Record, write_source
from toys import essay, save_toy, toy_gpt2

ORIGINALS = 150  # of each source


@pytest.fixture(scope="session")
def originals(tmp_path_factory):
    folder, rng = tmp_path_factory.mktemp("originals"), Random(0)
    for source in ("one", "two"):
        names = [
            {"id": f"{source}{n}", "source": source, "group": f"{source}{n // 2}"} for n in range(ORIGINALS)
        ]
        records = [Record(**own, kind="human", text=essay("human", rng)) for own in names]
        write_source(folder / "train" / f"{source}.jsonl.gz", records)
    return folder


@pytest.fixture(scope="session")
def writer(tmp_path_factory):
    """A toy GPT-2, taught just enough to write sentences of a few stock words."""
    model, rng = toy_gpt2().train(), Random(0)
    folder = save_toy(model, tmp_path_factory.mktemp("writer"))
    tokenizer = PreTrainedTokenizerFast(tokenizer_file=str(folder / "tokenizer.json"), eos_token="~")
    optimiser = torch.optim.Adam(model.parameters(), 1e-2)
    for _ in range(40):
        words = rng.choices(["and the", "of a", "to the", "in a"], k=90)
        stock = " ".join(f"The {' '.join(words[n : n + 4])} is in it." for n in range(0, 80, 4))
        ids = torch.tensor([tokenizer.encode(stock)])
        optimiser.zero_grad()
        model(ids, labels=ids).loss.backward()
        optimiser.step()
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder


@pytest.fixture
def chat():
    """A chat server that keeps what it is asked, and fails once it has answered `limit` times."""
    state = SimpleNamespace(asked=[], limit=None, answer=None)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            if self.path != "/v1/chat/completions" or len(state.asked) == state.limit:
                return self.send_error(503)
            state.asked.append(body)
            text = " ".join(essay("ai", Random(body["seed"])).split()[:65])
            self.send_response(200)
            self.end_headers()
            self.wfile.write(
                state.answer or json.dumps({"choices": [{"message": {"content": text}}]}).encode()
            )

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        state.url = f"http://127.0.0.1:{server.server_port}/v1"
        yield state
        server.shutdown()
