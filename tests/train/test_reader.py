"""The program reads a picture as PyTorch does, on each device, and refuses weights that it cannot run."""

import json
import math
import os
import shutil
import subprocess

import pytest
import torch
from torch.nn import functional
from transformers import Dinov2Config, Dinov2Model

from engine.train.pictures.decoder import BINS, COMMANDS, END, MASK_CELLS, MAX_ROWS, Decoder, Rows
from engine.train.pictures.encoder import PATCHES, SIDE, Encoder
from engine.train.storage import read_adapter, write_adapter
from tests.train.tiny import BUILD

LAYERS = 2


def shake(module):
    """Moves the gains and biases off 1 and 0, to values that are exact in float16 and in bfloat16."""
    for parameter in module.parameters():
        moved = parameter.data + 0.2 * torch.randn_like(parameter) * (parameter.dim() == 1)
        parameter.data = moved.half().bfloat16().float()


class Network:
    def __init__(self, folder, name, depth, **shape):
        self.encoder = Encoder(name, depth, "cpu", torch.float32)
        self.decoder = Decoder(self.encoder.width, PATCHES, **shape)
        shake(self.decoder)
        self.weights, self.picture = folder / "pictures.safetensors", folder / "picture.rgb"
        named = {"encoder.name": torch.tensor(list(name.encode())), "encoder.layers": torch.tensor([depth])}
        write_adapter(self.weights, self.decoder.export() | named)
        stored = read_adapter(self.weights)
        self.decoder.inputs.forward = stored["inputs"].float
        self.decoder.outputs.forward = stored["outputs"].float
        blocks = functional.interpolate(200 * torch.rand(1, 3, 9, 9), SIDE)[0].permute(1, 2, 0)
        self.show((blocks + 55 * torch.rand(SIDE, SIDE, 3)).byte())

    @torch.inference_mode()
    def show(self, pixels):
        self.picture.write_bytes(bytes(pixels.flatten().tolist()))
        self.seen, logits, _ = self.decoder.look(self.encoder(pixels[None]))
        self.mask = logits.view(PATCHES, PATCHES, MASK_CELLS, MASK_CELLS).transpose(1, 2).flatten().sigmoid()

    @torch.inference_mode()
    def score(self, rows):
        """Returns the log-probabilities [rows, 4, BINS] under the grammar, and the choices [rows, 4, 1]."""
        commands, values, lanes, allowed = (
            torch.tensor([row[key] for row in rows]) for key in ("command", "values", "lanes", "allowed")
        )
        first, rest = self.decoder(self.seen, Rows(commands[None], values[None], lanes[None]))
        logits = torch.cat([functional.pad(first[0], (0, BINS - COMMANDS))[:, None], rest[0]], 1)
        chosen = torch.cat([commands[:, None], values], 1)[..., None]
        return logits.masked_fill(allowed == 0, -math.inf).log_softmax(-1), chosen

    def probe(self, device, *temperatures, weights=None):
        command = [BUILD / "tests/probe-reader", weights or self.weights, self.picture]
        command += [device.replace("float", "cpu"), *map(str, temperatures)]
        environment = os.environ | {"PLANFORM_DEVICE": device}
        return subprocess.run(command, capture_output=True, text=True, env=environment, check=False)

    def read(self, device, *temperatures):
        result = self.probe(device, *temperatures)
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)


@pytest.fixture(scope="module")
def network(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reader")
    torch.manual_seed(0)
    shape = {"hidden_size": 128, "num_attention_heads": 2, "num_hidden_layers": LAYERS + 1, "mlp_ratio": 2}
    model = Dinov2Model(Dinov2Config.from_dict(shape | {"image_size": 238, "initializer_range": 0.08}))
    model.embeddings.position_embeddings.data.normal_()
    model.embeddings.cls_token.data.normal_()
    shake(model)
    model.save_pretrained(folder / "dinó")
    return Network(folder, str(folder / "dinó"), LAYERS, width=128, layers=2)


def check(network, found, tolerance):
    """The tolerance is for a cell of the mask. Errors in the choices add up as a random walk does."""
    torch.testing.assert_close(torch.tensor(found["mask"]), network.mask, atol=tolerance, rtol=0)
    for written in found["written"]:
        rows = written["rows"]
        assert [row["command"] == END for row in rows] == [False] * (len(rows) - 1) + [True]
        scores, chosen = network.score(rows)
        expected = scores.gather(2, chosen).sum().item()  # Infinite if the grammar forbids any choice.
        assert written["log_probability"] == pytest.approx(expected, abs=10 * tolerance * len(rows) ** 0.5)


@pytest.mark.parametrize(("device", "tolerance"), [("float", 1e-5), ("cpu", 0.01)])
def test_the_processor_agrees_with_pytorch(network, device, tolerance):
    found = network.read(device, 0, 0.5, *[1] * 10, *[100] * 10)
    check(network, found, tolerance)
    assert {row["command"] for written in found["written"] for row in written["rows"]} == set(range(COMMANDS))


def test_the_gpu_agrees_with_pytorch(network):
    found = network.read("gpu", 1, 1)
    assert (found["device"], found.get("notice")) == ("emulated GPU", None)
    check(network, found, 0.002)


@pytest.mark.parametrize("stage", ["load", "look", "write"])
def test_the_processor_takes_over_from_a_gpu_that_fails(network, stage):
    found = network.read(f"gpu-fails-in-{stage}", 0)
    assert found["device"].startswith("CPU")
    assert "the GPU cannot be used" in found["notice"]
    assert found["written"] == network.read("cpu", 0)["written"]
    check(network, found, 0.01)


def test_no_temperature_takes_the_likeliest(network):
    first, _, again, cold = network.read("float", 0, 1, 0, 1e-30)["written"]
    assert first == again == cold
    scores, chosen = network.score(first["rows"])
    torch.testing.assert_close(scores.gather(2, chosen), scores.amax(2, keepdim=True), atol=1e-4, rtol=0)


@pytest.mark.parametrize("temperature", [0.5, 2])
def test_choices_are_drawn_at_the_temperature(network, temperature):
    """Then their surprise is the entropy, give or take its deviation."""
    excess = variance = 0
    for written in network.read("float", *[temperature] * 40)["written"]:
        scores, chosen = network.score(written["rows"])
        scores = (scores / temperature).log_softmax(-1).clamp(min=-100)
        mean = (scores.exp() * scores).sum(-1, keepdim=True)
        excess += (scores.gather(2, chosen) - mean).sum()
        variance += (scores.exp() * (scores - mean) ** 2).sum()
    assert abs(excess) < 4 * variance**0.5


@pytest.mark.parametrize("favourite", range(1, COMMANDS))
def test_a_decoder_that_never_ends_is_made_to(network, tmp_path, favourite):
    tensors = read_adapter(network.weights)
    tensors["command.bias"][END], tensors["command.bias"][favourite] = -6e4, 6e4
    write_adapter(tmp_path / "endless", tensors)
    for written in json.loads(network.probe("cpu", 0, 1, weights=tmp_path / "endless").stdout)["written"]:
        assert len(written["rows"]) == MAX_ROWS
        assert written["rows"][-1]["command"] == END
        scores, chosen = network.score(written["rows"])
        assert scores.gather(2, chosen).isfinite().all()


def refusal(network, path, changes):
    tensors = read_adapter(network.weights) | changes
    write_adapter(path, {name: value for name, value in tensors.items() if value is not None})
    result = network.probe("cpu", weights=path)
    assert result.returncode == 1
    return result.stderr


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("encoder.name", None, "no integers in a tensor named encoder.name"),
        ("encoder.name", torch.tensor([97, 353]), "encoder.name is not UTF-8"),
        ("encoder.name", torch.tensor(list(b"models/gone")), "There is no folder models/gone"),
        ("encoder.layers", torch.tensor([4]), "asks for 4 layers"),
        ("encoder.layers", torch.tensor([-1]), "asks for -1 layers"),
        ("project.weight", torch.zeros(128, 384), "trained on an encoder that is 384 wide"),
        ("project.weight", torch.zeros(100, 128), "is 100 wide"),
        ("places", torch.zeros(256, 128), "places is 256 by 128 where this model needs 144 by 128"),
        ("layers.1.qkv.weight", None, "no floats in a tensor named layers.1.qkv.weight"),
        ("gates.bias", torch.tensor([0, 1e6, 0]), "gates.bias has values that are infinite"),
    ],
)
def test_weights_that_do_not_fit_are_refused(network, tmp_path, name, value, words):
    message = refusal(network, tmp_path / "changed", {name: value})
    assert words in message
    assert str(tmp_path / "changed") in message


def test_weights_that_are_missing_or_cut_short_are_refused(network, tmp_path):
    assert "No such file" in network.probe("cpu", weights=tmp_path / "short").stderr
    (tmp_path / "short").write_bytes(network.weights.read_bytes()[:-100])
    assert "cut short" in network.probe("cpu", weights=tmp_path / "short").stderr


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("model_type", "dinov2_with_registers", "It takes DINOv2 small, base and large"),
        ("use_swiglu_ffn", True, '"use_swiglu_ffn" is true'),
        ("patch_size", 16, '"patch_size" is 16'),
        ("num_attention_heads", 4, '"num_attention_heads" is 4'),
        ("mlp_ratio", 4, "mlp.fc1.weight is 256 by 128 where this model needs 512 by 128"),
        ("image_size", 518, "position_embeddings is 290 by 128"),
    ],
)
def test_encoders_that_cannot_run_are_refused(network, tmp_path, key, value, words):
    folder = shutil.copytree(network.weights.with_name("dinó"), tmp_path / "encoder")
    config = json.loads((folder / "config.json").read_text())
    (folder / "config.json").write_text(json.dumps(config | {key: value}))
    assert words in refusal(
        network, tmp_path / "changed", {"encoder.name": torch.tensor(list(bytes(folder)))}
    )
