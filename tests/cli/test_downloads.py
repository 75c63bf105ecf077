"""Getting a model from a mock hub that is slow, wrong or away, and weights that are damaged."""

import hashlib
import json
import os
import random
import shutil
import socket
import struct
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
COMMIT = "c0" * 20
FIXTURES = ROOT / "tests/nn/fixtures"
SIZE, PART = 1 << 21, 1 << 19
INDEX = json.dumps({"noise": {"dtype": "F32", "shape": [SIZE // 4], "data_offsets": [0, SIZE]}}).encode()
WEIGHTS = struct.pack("<Q", len(INDEX)) + INDEX + random.Random(1).randbytes(SIZE)
FILES = {
    "config.json": json.dumps(
        json.loads((FIXTURES / "layouts.json").read_text())["layouts"][0]["config"]
    ).encode(),
    "tokenizer.json": json.dumps(json.loads((FIXTURES / "qwen.json").read_text())["file"][0]).encode(),
    "model.safetensors": WEIGHTS,
}
GENERATE = ("generate", "a cube", "--model", "hf:owner/model")
# These weights are no network, so this is how far the program gets once it has them all.
LOADED = "model.embed_tokens.weight"


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def answer(self, status, length, **headers):
        self.send_response(status)
        for name, value in {"Content-Length": length, **headers}.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()

    def do_HEAD(self):
        self.server.paths.append(self.path)
        content = FILES.get(self.path.rpartition("/")[2])
        if content is None:
            return self.answer(404, 0)
        self.answer(200, len(content), ETag=hashlib.sha256(content).hexdigest(), X_Repo_Commit=COMMIT)

    def do_GET(self):
        self.server.paths.append(self.path)
        content = FILES[self.path.rpartition("/")[2]]
        start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        fault = None
        if content is WEIGHTS:
            self.server.starts.append(start)
            fault = self.server.fault
        if fault == "busy":
            return self.answer(503, 0)
        if fault in ("login", "other"):
            self.answer(200, 5, Content_Type="text/html" if fault == "login" else "text/plain")
            return self.wfile.write(b"hello")
        rest = content[start:]
        self.answer(206 if start else 200, len(rest))
        self.wfile.write(rest[:PART] if fault != "garbled" else bytes(len(rest)))
        if fault == "slow":
            self.server.paused.set()
            self.server.go_on.wait()
        if fault in (None, "slow"):
            self.wfile.write(rest[PART:])


class Hub(ThreadingHTTPServer):
    """It serves as a proxy too, since it reads only the end of an address."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.fault, self.paths, self.starts = None, [], []
        self.paused, self.go_on = threading.Event(), threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.01]).start()

    def handle_error(self, *arguments):
        """The program hangs up on purpose."""


@pytest.fixture
def hub(monkeypatch, tmp_path):
    with Hub() as server:
        for name in [
            name for name in os.environ if name.startswith("HF_") or name.lower().endswith("_proxy")
        ]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("HF_ENDPOINT", server.address)
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
        monkeypatch.setenv("GIO_USE_PROXY_RESOLVER", "dummy")
        yield server
        server.go_on.set()
        server.shutdown()


@pytest.fixture
def nowhere():
    """An address of our own at which nothing listens."""
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{closed.getsockname()[1]}"


@pytest.fixture
def kept(tmp_path):
    return tmp_path / "cache/planform/models/owner/model" / COMMIT / "model.safetensors"


def assert_fetches(planform, kept):
    assert LOADED in planform(*GENERATE).stderr
    assert kept.read_bytes() == WEIGHTS
    assert not list(kept.parent.glob("*.part"))


def assert_fails(result, *words):
    assert result.returncode == 1
    assert all(word in result.stderr for word in words), result.stderr


def read_until(program, words):
    assert any(words in line for line in program.stderr)


def share(cache, files):
    """Lays the files out as Hugging Face's own tools do."""
    model = cache / "models--owner--model"
    for folder in ("blobs", "refs", f"snapshots/{COMMIT}"):
        (model / folder).mkdir(parents=True)
    (model / "refs/main").write_text(COMMIT)
    for name, content in files.items():
        blob = model / "blobs" / hashlib.sha256(FILES[name]).hexdigest()
        blob.write_bytes(content)
        (model / "snapshots" / COMMIT / name).symlink_to(f"../../blobs/{blob.name}")


def test_a_kill_loses_nothing_that_has_arrived(planform, hub, kept):
    hub.fault = "slow"
    with planform.start(*GENERATE) as program:
        assert hub.paused.wait(60)
        part = kept.with_suffix(".safetensors.part")
        while part.stat().st_size < PART and program.poll() is None:
            time.sleep(0.01)
        program.kill()
    assert not kept.exists()
    hub.fault = None
    assert_fetches(planform, kept)
    assert hub.starts == [0, PART]


def test_a_second_instance_waits_for_the_first(planform, hub, kept):
    hub.fault = "slow"
    first = planform.start(*GENERATE)
    assert hub.paused.wait(60)
    second = planform.start(*GENERATE)
    read_until(second, "Waiting for another Planform")
    hub.go_on.set()
    assert all(LOADED in planform.finish(program).stderr for program in (first, second))
    assert (hub.starts, kept.read_bytes()) == ([0], WEIGHTS)


@pytest.mark.parametrize(
    ("fault", "words"),
    [("busy", "503"), ("login", "log in"), ("other", "5 bytes in place of"), ("slow", "timed out")],
)
def test_a_bad_answer_costs_nothing_that_has_arrived(planform, hub, kept, monkeypatch, fault, words):
    hub.fault = "cut"
    assert_fails(planform(*GENERATE), "again to resume")
    hub.fault = fault
    with monkeypatch.context() as patch:
        patch.setenv("HF_HUB_DOWNLOAD_TIMEOUT", "2")
        assert_fails(planform(*GENERATE), words, "again to resume", "HF_ENDPOINT")
    assert not kept.exists()
    hub.fault = None
    assert_fetches(planform, kept)
    assert hub.starts[-1] >= PART


def test_wrong_bytes_are_not_kept(planform, hub, kept):
    hub.fault = "garbled"
    assert_fails(planform(*GENERATE), "SHA-256", "HF_ENDPOINT")
    hub.fault = None
    assert_fetches(planform, kept)


def test_offline(planform, hub, kept, nowhere, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("HF_ENDPOINT", nowhere)
        assert_fails(planform("generate", "a cube"), "Check the network", "--model DIR")
    with monkeypatch.context() as patch:
        patch.setenv("HF_HUB_OFFLINE", "1")
        assert_fails(planform(*GENERATE), "HF_HUB_OFFLINE is set. Unset it")
    assert not hub.paths
    assert_fetches(planform, kept)
    monkeypatch.setenv("HF_ENDPOINT", nowhere)
    assert_fetches(planform, kept)


def test_a_full_disk_is_named_and_the_download_resumes(planform, hub, small_disk, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(small_disk.path))
    small_disk.fill(leaving=SIZE // 2)
    assert_fails(
        planform(*GENERATE, launcher=small_disk.launcher), "No space left", "Make room", "XDG_CACHE_HOME"
    )
    (small_disk.seen / "filler").unlink()
    assert LOADED in planform(*GENERATE, launcher=small_disk.launcher).stderr
    assert hub.starts[-1] >= PART


def test_a_read_only_cache(planform, hub, kept, tmp_path):
    (tmp_path / "cache").mkdir(0o555)
    assert_fails(planform(*GENERATE, launcher=planform.unprivileged), "Permission denied", "XDG_CACHE_HOME")
    (tmp_path / "cache").chmod(0o755)
    assert_fetches(planform, kept)
    for path in (tmp_path / "cache").rglob("*"):
        path.chmod(0o555)
    assert LOADED in planform(*GENERATE, launcher=planform.unprivileged).stderr


@pytest.mark.parametrize("variable", ["http_proxy", "HTTP_PROXY", "all_proxy"])
def test_a_proxy_is_used(planform, hub, kept, nowhere, monkeypatch, variable):
    monkeypatch.setenv("HF_ENDPOINT", nowhere)
    monkeypatch.setenv(variable, hub.address.removeprefix("http://" if variable == "all_proxy" else ""))
    assert_fetches(planform, kept)
    assert all(path.startswith(nowhere) for path in hub.paths)


def test_https_goes_through_its_own_proxy(planform, hub, nowhere, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", nowhere.replace("http", "https"))
    monkeypatch.setenv("https_proxy", hub.address)
    # The mock makes no tunnels, and says so.
    assert_fails(planform(*GENERATE), "501")


@pytest.mark.parametrize("direct", ["*", "localhost, 127.0.0.1"])
def test_no_proxy(planform, hub, kept, nowhere, monkeypatch, direct):
    monkeypatch.setenv("http_proxy", nowhere)
    monkeypatch.setenv("no_proxy", direct)
    assert_fetches(planform, kept)


@pytest.mark.parametrize(
    ("variable", "folder", "cache"),
    [("HF_HUB_CACHE", "a", "a"), ("HF_HOME", "b", "b/hub"), ("HOME", "c", "c/.cache/huggingface/hub")],
)
def test_a_model_in_hugging_faces_cache_needs_no_hub(
    planform, hub, tmp_path, monkeypatch, variable, folder, cache
):
    share(tmp_path / cache, FILES)
    monkeypatch.delenv("XDG_CACHE_HOME")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv(variable, str(tmp_path / folder))
    assert LOADED in planform(*GENERATE).stderr
    assert not hub.paths


@pytest.mark.parametrize(
    ("weights", "starts"), [(WEIGHTS, []), (WEIGHTS[:-1] + b"?", [0])], ids=["right", "wrong"]
)
def test_a_file_in_that_cache_is_used_if_it_is_right(planform, hub, kept, tmp_path, weights, starts):
    share(tmp_path / "cache/huggingface/hub", {"model.safetensors": weights})
    assert_fetches(planform, kept)
    assert hub.starts == starts
    shutil.rmtree(tmp_path / "cache/huggingface")
    assert_fetches(planform, kept)


@pytest.mark.parametrize("length", [0, 20, PART])
def test_a_backbone_that_is_cut_short(planform, hub, kept, length):
    assert_fetches(planform, kept)
    os.truncate(kept, length)
    assert_fails(planform(*GENERATE), str(kept), "cut short", "delete it and try again")
    kept.unlink()
    assert_fetches(planform, kept)


def test_an_adapter_that_is_cut_short(planform, tmp_path):
    for name, content in FILES.items():
        (tmp_path / name).write_bytes(content)
    with (ROOT / "resources/model/adapter.safetensors").open("rb") as whole:
        (tmp_path / "adapter.safetensors").write_bytes(whole.read(SIZE))
    result = planform("generate", "a cube", "--model", ".", "-o", "a.plan")
    assert_fails(result, "adapter.safetensors", "cut short", "install that again")
    assert not (tmp_path / "a.plan").exists()
