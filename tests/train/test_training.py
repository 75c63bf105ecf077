"""Whole runs: learning, stopping, resuming, several processes and the adapter file."""

import json
import signal
import subprocess
import sys

import pytest
import torch

from engine.train.__main__ import main, parse_options, prepare
from engine.train.damping import SAMPLE_STEPS, Damper
from engine.train.heads import ABLATIONS
from engine.train.schedule import PAUSE_SECONDS, StepClock
from engine.train.storage import read_adapter
from engine.train.team import Team
from engine.train.trainer import ADAPTER, Trainer
from tests.train.tiny import BUILD, PAIRS, command, transcribe


def start(arguments):
    return prepare(parse_options(arguments), Team())


@pytest.mark.parametrize("options", [[], *([f"--without={name}"] for name in ABLATIONS)])
def test_loss_falls(llama, data, tmp_path, options):
    trainer = start([*command(llama, data, tmp_path), *options])
    losses = [trainer.step(3e-3).loss for _ in range(40)]
    assert sum(losses[-4:]) < sum(losses[:4]) / 3


def test_resuming_matches_an_unbroken_run(llama, data, tmp_path, monkeypatch):
    whole, broken, step = tmp_path / "whole", tmp_path / "broken", Trainer.step

    def interrupted(trainer, rate):
        if trainer.progress.step == 4:
            signal.raise_signal(signal.SIGTERM)
        return step(trainer, rate)

    assert main(command(llama, data, whole)) == 0
    monkeypatch.setattr(Trainer, "step", interrupted)
    assert main(command(llama, data, broken)) == 128 + signal.SIGTERM
    assert main(command(llama, data, broken)) == 0
    torch.testing.assert_close(read_adapter(broken / ADAPTER), read_adapter(whole / ADAPTER))


def test_two_processes_learn_from_both_shares(llama, tmp_path):
    """One step on two sequences is the step on the mean of their gradients."""
    data = transcribe(llama, tmp_path, PAIRS[:2])
    arguments = [*command(llama, data, tmp_path / "run", steps=1), "--row-tokens=1", "--precision=float32"]
    launcher = [sys.executable, "-m", "torch.distributed.run", "--standalone", "--nproc-per-node=2"]
    subprocess.run([*launcher, "-m", "--", "engine.train", *arguments], cwd=BUILD.parent, check=True)
    resumed = start(arguments)
    assert (resumed.progress.step, resumed.progress.cursor) == (1, 2)

    alone = start([*arguments, f"--run={tmp_path / 'alone'}"])
    for cursor in range(2):
        alone.backward(alone.data.take(cursor, 1))
    name = "model.layers.0.mlp.up_proj.lora_b"
    moment = resumed.optimizer.state[resumed.trained[name]]["exp_avg"]
    assert torch.cosine_similarity(moment.flatten(), alone.trained[name].grad.flatten(), dim=0) > 0.9999


def test_new_data_starts_at_its_beginning(llama, data, tmp_path):
    main(command(llama, data, tmp_path))
    earlier = set(read_adapter(tmp_path / ADAPTER)["vocabulary"].tolist())
    transcribe(llama, tmp_path, [{"prompt": "hello", "plan": "decline unclear\n"}])
    trainer = start(command(llama, data, tmp_path))
    assert (trainer.progress.step, trainer.progress.cursor) == (8, 0)
    assert trainer.optimizer.state
    assert trainer.vocabulary.tolist() == sorted(earlier | trainer.data.vocabulary)


def test_a_run_starts_from_an_adapter_with_fewer_labels(llama, data, tmp_path):
    main(command(llama, data, tmp_path))
    adapter = read_adapter(tmp_path / ADAPTER)
    header, rest = data.read_text().split("\n", 1)
    labels = json.loads(header)["labels"]
    data.write_text(json.dumps({"labels": [*labels[:-1], "helix", labels[-1]]}) + "\n" + rest)
    trainer = start([*command(llama, data, tmp_path / "new"), f"--from={tmp_path / ADAPTER}"])
    assert trainer.progress.step == 0
    for name, parameter in trainer.trained.items():
        kept = torch.cat([parameter[:-2], parameter[-1:]]) if "label" in name else parameter
        torch.testing.assert_close(kept, adapter[name].float())


def test_other_sequences_are_scored(llama, data, tmp_path, capsys):
    assert main([*command(llama, data, tmp_path, steps=120), "--lr=5e-3", f"--test={data}"]) == 0
    assert capsys.readouterr().out.endswith(f"{len(PAIRS)} of {len(PAIRS)} right\n")


def test_damping_evens_out_a_strong_direction():
    torch.manual_seed(0)
    matrix = torch.zeros(16, 256, requires_grad=True)
    damper, strengths = Damper({"lora_a": matrix}, torch.float32), torch.ones(256)
    strengths[7] = 30
    for step in range(SAMPLE_STEPS):
        matrix.grad = torch.randn(16, 256) * strengths
        with damper.damp(step), torch.no_grad():
            gradient = matrix.grad.clone()
            matrix.sub_(torch.ones_like(matrix) * (step == SAMPLE_STEPS - 1))
    assert 0.5 < gradient[:, 7].std() < 2
    assert matrix[:, 7].abs().mean() < 0.1 < 0.7 < matrix.abs().mean()


def test_a_pause_is_not_training_time():
    clock = StepClock()
    assert [clock.count(seconds) for seconds in (1, 1, 600, 1)] == [1, 1, PAUSE_SECONDS, 1]
