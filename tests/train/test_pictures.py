"""The picture trainer, with a tiny encoder on a few drawn parts."""

import json
import re
import subprocess

import pytest
import torch
from transformers import Dinov2Config, Dinov2Model

from engine.train.pictures.__main__ import main
from engine.train.pictures.decoder import Decoder, Rows, hints
from engine.train.pictures.trainer import WEIGHTS, Contrast
from engine.train.storage import read_adapter
from tests.train.tiny import BUILD


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pictures")
    draw = [
        BUILD / "planform",
        "dataset",
        "--pictures",
        "--count=4",
        "--seed=3",
        "--out-dir",
        folder / "data",
    ]
    subprocess.run(draw, check=True, capture_output=True)
    torch.manual_seed(0)
    config = Dinov2Config(hidden_size=64, num_hidden_layers=1, num_attention_heads=1, image_size=168)
    Dinov2Model(config).save_pretrained(folder / "encoder")
    return folder


def train(folder, run, *options, data="data"):
    paths = {"--data": folder / data, "--encoder": folder / "encoder", "--run": run}
    return main([*(f"{name}={path}" for name, path in paths.items()), "--device=cpu", *map(str, options)])


def test_it_learns_its_pictures_and_the_program_runs_the_result(folder, tmp_path, capsys):
    assert train(folder, tmp_path, "--steps=70", "--lr=3e-3", "--test", folder / "data") == 0
    scores = re.findall(r"commands ([\d.]+)%, values ([\d.]+)%", capsys.readouterr().out)
    assert scores
    assert all(float(share) > 85 for pair in scores for share in pair)
    entries = map(json.loads, (folder / "data/index.jsonl").read_text().splitlines())
    picture = next(entry["image"] for entry in entries if entry["domain"] == "outlined")
    command = [BUILD / "planform", "reconstruct", folder / "data" / picture, "--weights", tmp_path / WEIGHTS]
    assert "mm estimated" in subprocess.run(command, capture_output=True, text=True, check=False).stdout


def test_a_run_goes_on_where_it_stopped(folder, tmp_path, capsys):
    for steps in (2, 3):
        assert train(folder, tmp_path, "--steps", steps) == 0
    assert re.findall(r"from step (\d+)", capsys.readouterr().out) == ["0", "2"]


def test_a_new_run_starts_from_weights(folder, tmp_path):
    train(folder, tmp_path / "first", "--steps=2")
    first = read_adapter(tmp_path / "first" / WEIGHTS)
    decoder = Decoder(64, 12)
    decoder.adopt(first)
    for name, value in decoder.export().items():
        assert torch.allclose(value, first[name].float(), atol=1e-4), name


def test_a_broken_index_is_named(folder, tmp_path, capsys):
    (folder / "broken").mkdir()
    (folder / "broken/index.jsonl").write_text('\n{"image": "a.jpg"}\n')
    assert train(folder, tmp_path, "--steps=1", data="broken") == 1
    assert "index.jsonl, line 2" in capsys.readouterr().err


def test_the_contrastive_loss_is_the_papers():
    """Two views of one part that agree, and another part at right angles: logits 0, -10 and -10."""
    latents, parts = torch.tensor([[2.0, 0], [5, 0], [0, 1]]), torch.tensor([0, 0, 1])
    expected = (torch.tensor(2.0).log() + 2 * torch.tensor(-10.0).exp().log1p()) / 3
    assert Contrast()(latents, parts).item() == pytest.approx(expected.item())


def test_hints_come_only_from_earlier_values_of_the_lane():
    rows = Rows(
        torch.zeros(1, 2), torch.tensor([[[5, 9, 20], [7, 1, 2]]]), torch.tensor([[[0, 1, 0], [0, 2, 2]]])
    )
    latest, used, mirrored = (hint.nonzero().flatten().tolist() for hint in hints(rows)[0, 1, 0])
    assert (latest, used, mirrored) == ([20], [5, 20], [106, 121])
