"""Runs a trainer to the end of its schedule, with logs and checkpoints."""

import signal
import statistics
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from .schedule import Progress, Schedule, StepClock
from .trainer import Trainer

LOG_SECONDS = 30
CHECKPOINT_SECONDS = 180


@dataclass
class Window:
    """The steps since the last log line."""

    losses: list[float] = field(default_factory=list)
    tokens: int = 0
    seconds: float = 0.0

    def log(self, progress: Progress, schedule: Schedule) -> None:
        print(
            f"step {progress.step}  loss {statistics.fmean(self.losses):.4f}"
            f"  tokens/s {self.tokens / self.seconds:.0f}  pairs {progress.pairs}"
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


def train(trainer: Trainer, schedule: Schedule, run: Path) -> int:
    """Returns an exit status: 0 at the end of the schedule, or 128 plus the signal that stopped it."""
    progress, clock, window = trainer.progress, StepClock(), Window()
    saved_at = progress.seconds
    with deferred_signals() as signals:
        while schedule.fraction(progress) < 1 and not signals:
            started = time.monotonic()
            loss, row = trainer.step(schedule.rate(progress))
            seconds = clock.count(time.monotonic() - started)
            progress.seconds += seconds
            window.losses.append(loss)
            window.tokens += len(row.tokens)
            window.seconds += seconds
            if window.seconds >= LOG_SECONDS:
                window.log(progress, schedule)
                window = Window()
            if progress.seconds - saved_at >= CHECKPOINT_SECONDS:
                trainer.save(run)
                saved_at = progress.seconds
        if window.losses:
            window.log(progress, schedule)
        trainer.save(run)
    return 128 + signals[0] if signals else 0
