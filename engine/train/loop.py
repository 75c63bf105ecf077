"""Runs a trainer to the end of its schedule, with logs and checkpoints."""

import signal
import statistics
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from .schedule import Progress, Schedule, StepClock
from .team import Team

LOG_SECONDS = 60
CHECKPOINT_SECONDS = 180


@dataclass(frozen=True)
class Step:
    loss: float
    tokens: int
    sequences: int
    right: int  # sequences whose geometry would have been written without a fault


class Learner(Protocol):
    progress: Progress
    team: Team

    def step(self, rate: float) -> Step: ...

    def save(self, run: Path) -> None: ...


@dataclass
class Window:
    """The steps since the last log line."""

    steps: list[Step] = field(default_factory=list)
    seconds: float = 0.0

    def log(self, progress: Progress, schedule: Schedule) -> None:
        right = sum(step.right for step in self.steps) / sum(step.sequences for step in self.steps)
        print(
            f"step {progress.step}  loss {statistics.fmean(step.loss for step in self.steps):.4f}"
            f"  right {right:.0%}  tokens/s {sum(step.tokens for step in self.steps) / self.seconds:.0f}"
            f"  pairs {progress.pairs}"
            f"  lr {schedule.rate(progress):.2e}  minutes {progress.seconds / 60:.1f}",
            flush=True,
        )


@contextmanager
def deferred_signals() -> Iterator[list[int]]:
    """Collects SIGINT and SIGTERM, so that the step under way can finish."""
    received: list[int] = []
    previous = {
        number: signal.signal(number, lambda caught, _: received.append(caught))
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield received
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)


def train(trainer: Learner, schedule: Schedule, run: Path) -> int:
    """Returns an exit status: 0 at the end of the schedule, or 128 plus the signal that stopped it."""
    progress, clock, window = trainer.progress, StepClock(), Window()
    saved_at, stopped = progress.seconds, 0.0
    with deferred_signals() as signals:
        while schedule.fraction(progress) < 1 and not stopped:
            started = time.monotonic()
            step = trainer.step(schedule.rate(progress))
            seconds, stopped = trainer.team.largest(
                clock.count(time.monotonic() - started), max(signals, default=0)
            )
            progress.seconds += seconds
            window.steps.append(step)
            window.seconds += seconds
            if window.seconds >= LOG_SECONDS and trainer.team.leads:
                window.log(progress, schedule)
                window = Window()
            if progress.seconds - saved_at >= CHECKPOINT_SECONDS:
                trainer.save(run)
                saved_at = progress.seconds
        if window.steps and trainer.team.leads:
            window.log(progress, schedule)
        trainer.save(run)
    return 128 + int(stopped) if stopped else 0
