"""Damps the directions in which the gradients of an adapter's matrices vary most.

Every token pushes along those few directions, so a step there disturbs all that has been learned.
Scaling them down in the gradient, and again in AdamW's step, is a low-rank natural gradient.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import torch
from torch import Tensor

DIRECTIONS = 96
SAMPLE_STEPS = 40  # whose gradients give the directions
RENEWAL_STEPS = 700


def wide(name: str, matrix: Tensor) -> Tensor:
    """A view of either LoRA factor as [rank, channels]."""
    return matrix if name.endswith("lora_a") else matrix.T


def find_directions(sample: Tensor) -> Tensor:
    """Returns rows D such that x - x D^T D makes each leading direction as weak as the last of them."""
    count = min(DIRECTIONS, min(sample.shape) // 2)
    with torch.random.fork_rng([]):
        torch.manual_seed(0)  # Every process must find the same.
        _, strengths, directions = torch.svd_lowrank(sample.float().cpu(), q=count + 16, niter=1)
    kept = (strengths[count - 1] / strengths[:count]).nan_to_num(1)
    return (directions[:, :count] * (1 - kept).sqrt()).T.contiguous().to(sample)


class Damper:
    def __init__(self, matrices: dict[str, Tensor], dtype: torch.dtype) -> None:
        self.matrices = matrices
        self.dtype = dtype
        self.directions: dict[str, Tensor] = {}
        self.sample: list[dict[str, Tensor]] = []

    def gradients(self) -> dict[str, Tensor]:
        return {name: wide(name, p.grad) for name, p in self.matrices.items() if p.grad is not None}

    def observe(self, step: int) -> None:
        if self.directions and not self.sample and step % RENEWAL_STEPS:
            return
        self.sample.append({name: g.to(self.dtype, copy=True) for name, g in self.gradients().items()})
        if len(self.sample) == SAMPLE_STEPS:
            for name in self.matrices:
                self.directions[name] = find_directions(torch.cat([one[name] for one in self.sample]))
            self.sample.clear()

    def excess(self, name: str, x: Tensor) -> Tensor:
        directions = self.directions[name].to(x.device, self.dtype)
        return x.to(self.dtype) @ directions.T @ directions

    @contextmanager
    def damp(self, step: int) -> Iterator[None]:
        """Goes round the optimizer's step."""
        self.observe(step)
        gradients = self.gradients()
        views = {name: wide(name, self.matrices[name].detach()) for name in self.directions}
        before = {name: view.clone() for name, view in views.items()}
        for name in views:
            gradients[name] -= self.excess(name, gradients[name])
        yield
        for name, view in views.items():
            view.sub_(self.excess(name, view - before[name]))
