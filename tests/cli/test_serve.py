"""planform serve, as another program would use it."""

import json
import subprocess

import pytest

from tests.cli.conftest import ROOT


def serve(*requests):
    """Returns the answers in order, without the notifications."""
    lines = b"\r\n".join(one if isinstance(one, bytes) else json.dumps(one).encode() for one in requests)
    output = subprocess.run(
        [ROOT / "build/planform", "serve"], input=lines, capture_output=True, check=True
    ).stdout
    return [message for message in map(json.loads, output.splitlines()) if "id" in message]


def request(number, method, **params):
    return {"jsonrpc": "2.0", "id": number, "method": method, "params": params}


def test_build_sets_values_and_keeps_spellings(plate):
    values = {"length": 120, "thickness": "1/4 in", "hole_diameter": 5.5}
    (answer,) = serve(request("a", "build", plan=plate.read_text(), set=values))
    assert answer["id"] == "a"
    assert answer["result"]["text"] == plate.read_text().replace("100 mm", "120 mm").replace(
        "= 8 mm", "= 1/4 in"
    )
    assert "CASCADE Topology V1" in answer["result"]["brep"]


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        (b"{", -32700, "cut short near column"),
        (b'"\xff"', -32700, "UTF-8"),
        (b"[" * 100_000, -32700, "nested"),
        (b"[]", -32600, "object"),
        (b" " * (17 << 20) + b"{}", -32600, "16 MB"),
        (request(1, "melt"), -32601, "no such method"),
        (request(1, "build", plan=3), -32602, "“plan” must be a string"),
        (request(1, "build", plan="hello"), 1, "line 1"),
    ],
    ids=range(8),
)
def test_a_bad_request_fails_alone(plate, line, code, words):
    bad, good = serve(line, b"", request(2, "build", plan=plate.read_text()))
    assert bad["error"]["code"] == code and words in bad["error"]["message"]
    assert good["result"]["volume"] > 0


def test_generating_holds_up_nothing_and_can_be_cancelled(plate):
    slow = [request(number, "generate", prompt="a 10 mm cube") for number in (1, 2)]
    answers = serve(
        *slow, request(3, "build", plan=plate.read_text()), {"method": "cancel", "params": {"id": 2}}
    )
    assert [answer["id"] for answer in answers] == [3, 1, 2]
    assert answers[1]["result"]["volume"] == pytest.approx(1000)
    assert answers[2]["error"]["code"] == 2
