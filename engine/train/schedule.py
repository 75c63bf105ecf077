"""How far training has come, and the learning rate that follows from it."""

import statistics
from collections import deque
from dataclasses import dataclass

WARM_UP_STEPS = 20
FINAL_RATE = 0.01  # of the peak
PAUSE_SECONDS = 5.0


@dataclass
class Progress:
    step: int = 0
    seconds: float = 0.0
    pairs: int = 0
    data_digest: str = ""
    cursor: int = 0  # pairs taken from the file with that digest


@dataclass(frozen=True)
class Schedule:
    """Lasts for `steps` if they are given, and otherwise for `minutes` of training time."""

    peak: float
    steps: int | None = None
    minutes: float = 0.0

    def fraction(self, progress: Progress) -> float:
        return progress.step / self.steps if self.steps else progress.seconds / (60 * self.minutes)

    def rate(self, progress: Progress) -> float:
        warm_up = min(1.0, (progress.step + 1) / WARM_UP_STEPS)
        return self.peak * warm_up * max(FINAL_RATE, 1 - self.fraction(progress))


class StepClock:
    """Caps the time of a step, so that compiling or a suspended process does not use up the schedule."""

    def __init__(self) -> None:
        self._recent = deque([0.0], maxlen=15)

    def count(self, elapsed: float) -> float:
        cap = max(PAUSE_SECONDS, 3 * statistics.median_low(self._recent))
        self._recent.append(elapsed)
        return min(elapsed, cap)
