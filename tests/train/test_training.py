"""Whole runs: learning, stopping, resuming and the adapter file."""

import signal
from pathlib import Path

import pytest
import torch

from engine.train.__main__ import main, parse_options, prepare
from engine.train.data import Row
from engine.train.schedule import PAUSE_SECONDS, StepClock
from engine.train.storage import read_adapter
from engine.train.trainer import ADAPTER, Trainer


def command(llama: str, data: Path, run: Path) -> list[str]:
    fixed = ["--steps=8", "--row-tokens=64", "--device=cpu", "--no-compile"]
    return [f"--model={llama}", f"--data={data}", f"--run={run}", *fixed]


def test_loss_falls(llama: str, data: Path, tmp_path: Path) -> None:
    trainer = prepare(parse_options(command(llama, data, tmp_path)))
    losses = [trainer.step(3e-3)[0] for _ in range(40)]
    assert losses[-1] < losses[0] / 4


def test_resuming_matches_an_unbroken_run(
    llama: str, data: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    whole, broken, step = tmp_path / "whole", tmp_path / "broken", Trainer.step

    def interrupted(trainer: Trainer, rate: float) -> tuple[float, Row]:
        if trainer.progress.step == 4:
            signal.raise_signal(signal.SIGTERM)
        return step(trainer, rate)

    assert main(command(llama, data, whole)) == 0
    monkeypatch.setattr(Trainer, "step", interrupted)
    assert main(command(llama, data, broken)) == 128 + signal.SIGTERM
    assert main(command(llama, data, broken)) == 0
    assert (broken / ADAPTER).read_bytes() == (whole / ADAPTER).read_bytes()


def test_new_data_starts_at_its_beginning(llama: str, data: Path, tmp_path: Path) -> None:
    main(command(llama, data, tmp_path))
    earlier = set(read_adapter(tmp_path / ADAPTER)["vocabulary"].tolist())
    data.write_text('{"prompt": "ball", "plan": "XYZ\\n"}')
    trainer = prepare(parse_options(command(llama, data, tmp_path)))
    assert (trainer.progress.step, trainer.progress.cursor) == (8, 0)
    assert trainer.optimizer.state
    assert trainer.vocabulary.tolist() == sorted(earlier | trainer.data.vocabulary)


def test_a_run_starts_from_an_adapter(llama: str, data: Path, tmp_path: Path) -> None:
    main(command(llama, data, tmp_path))
    adapter = read_adapter(tmp_path / ADAPTER)
    assert adapter["vocabulary"].dtype == torch.int32
    assert adapter["model.layers.1.mlp.down_proj.lora_a"].shape == (16, 192)
    trainer = prepare(
        parse_options([*command(llama, data, tmp_path / "new"), f"--from={tmp_path / ADAPTER}"])
    )
    assert trainer.progress.step == 0
    for name, parameter in trainer.lora.items():
        torch.testing.assert_close(parameter.half(), adapter[name])


def test_a_pause_is_not_training_time() -> None:
    clock = StepClock()
    assert [clock.count(seconds) for seconds in (1, 1, 600, 1)] == [1, 1, PAUSE_SECONDS, 1]
