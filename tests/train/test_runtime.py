"""What the trainer writes, the program runs: the heads' numbers, and whole replies."""

import json
import shutil
import subprocess

import pytest
import torch

from engine.train.__main__ import main, parse_options, prepare
from engine.train.data import make_row
from engine.train.storage import read_adapter
from engine.train.team import Team
from engine.train.trainer import ADAPTER
from tests.train.tiny import BUILD, PAIRS, SLAB, command, planform, transcribe


def test_the_heads_compute_the_same_in_c(llama, data, tmp_path):
    folder = shutil.copytree(llama, tmp_path / "model")
    trainer = prepare(parse_options(command(llama, data, folder)), Team())
    heads = trainer.planner.heads
    for name, parameter in heads.named_parameters():
        parameter.data += 0.05 * torch.randn_like(parameter) * (name != "values.scale")
    trainer.save(folder)
    trainer.adopt(read_adapter(folder / ADAPTER))
    probe = [BUILD / "tests/probe-heads", folder, PAIRS[0]["prompt"], SLAB]
    found = json.loads(subprocess.run(probe, capture_output=True, check=True).stdout)

    row = make_row([trainer.data.sequence_at(0)])
    x, items = heads.read(row, trainer.planner.model.embedding)
    # The highest frequency band turns a rounding of the value by 0.002 radians.
    torch.testing.assert_close(torch.tensor(found["inputs"]), x, atol=2e-3, rtol=0)
    scores = heads.score(row, items, torch.arange(x.numel()).view_as(x).double().square().sin().float())
    expected = torch.cat([scores[i, menu.start : menu.stop] for i, menu in enumerate(row.menus)])
    assert len(expected) > 60
    torch.testing.assert_close(torch.tensor(found["logits"]), expected, atol=0.02, rtol=0)


@pytest.mark.parametrize("options", [[], ["--commands-as-text"]])
def test_the_program_writes_what_a_model_has_learned(llama, tmp_path, options):
    folder = shutil.copytree(llama, tmp_path / "model")
    data = transcribe(llama, tmp_path, PAIRS, *options)
    assert main([*command(llama, data, folder, steps=200), "--lr=4e-3"]) == 0

    def generate(*arguments):
        return planform("generate", "--model", folder, *arguments, "-o", tmp_path / "a.plan")

    def steps():
        text = (tmp_path / "a.plan").read_text().replace("\n\n", "\n").replace(" assumed", "")
        return text[text.index("\nstep ") + 1 :]

    generate("slab with pegs")
    assert steps().startswith(SLAB[: SLAB.index("step pegs")])
    generate("rod 8 by 30")
    assert steps() == PAIRS[1]["plan"]
    generate("45 long", "--from", tmp_path / "a.plan")
    assert steps() == PAIRS[1]["plan"].replace("30", "45")
    declined = generate("a horse")
    assert declined.returncode == 1
    assert "sculpted or natural" in declined.stdout + declined.stderr


def test_a_model_with_no_adapter_stays_within_the_language(llama, tmp_path):
    result = planform("generate", "--model", llama, "a 5 mm cube", "-o", tmp_path / "a.plan", "--json")
    report = json.loads(result.stdout)
    assert report["status"] == "failed"  # Its weights are noise.
    assert "no plan that builds" in report["messages"][0] or "Planform" in report["messages"][0]
    assert not (tmp_path / "a.plan").exists()
