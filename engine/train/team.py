"""The processes that `torchrun` started, which train one model together. Without it, a team of one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import torch
from torch import Tensor, distributed


@dataclass(frozen=True)
class Team:
    device: str = "cpu"
    rank: int = 0
    size: int = 1

    @property
    def leads(self) -> bool:
        return self.rank == 0

    def average_gradients(self, parameters: list[Tensor]) -> None:
        if self.size == 1:
            return
        gradients = [torch.zeros_like(p) if p.grad is None else p.grad for p in parameters]
        flat = torch.cat([gradient.flatten() for gradient in gradients])
        distributed.all_reduce(flat)
        for parameter, part in zip(
            parameters, flat.div_(self.size).split([p.numel() for p in parameters]), strict=True
        ):
            parameter.grad = part.view_as(parameter)

    def largest(self, *values: float) -> list[float]:
        """Makes every process agree on a time or a signal, so that all stop at the same step."""
        agreed = torch.tensor(values, dtype=torch.float64, device=self.device)
        if self.size > 1:
            distributed.all_reduce(agreed, distributed.ReduceOp.MAX)
        return agreed.tolist()

    def wait(self) -> None:
        """Returns once all are here. Exiting while gloo still holds a tensor aborts the process."""
        if self.size > 1:
            distributed.barrier()


@contextmanager
def join_team(device: str) -> Iterator[Team]:
    if not distributed.is_torchelastic_launched():
        yield Team(device)
        return
    if device == "cuda":
        device = f"cuda:{os.environ['LOCAL_RANK']}"
        torch.cuda.set_device(device)
    distributed.init_process_group("gloo" if device == "cpu" else "nccl")
    try:
        yield Team(device, distributed.get_rank(), distributed.get_world_size())
    finally:
        distributed.destroy_process_group()
