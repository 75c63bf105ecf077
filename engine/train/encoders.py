"""The parameter encoder and the B-rep encoder. engine/generate/encoders.c computes the same."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .data import FEATURES, Row

KEY = 128  # the width that pointers are compared in
HIDDEN = 64
BANDS = 16
ROUNDS = 2
ROPE_BASE = 1000.0
EPSILON = 1e-6


class Gated(nn.Module):
    """Pointer-CAD v2's equation 4."""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.gate = nn.Linear(inputs, KEY)
        self.first = nn.Linear(inputs, HIDDEN)
        self.second = nn.Linear(HIDDEN, KEY)
        self.norm = nn.LayerNorm(KEY)
        nn.init.constant_(self.norm.weight, 0.1)  # At first, names decide.

    def forward(self, u: Tensor) -> Tensor:
        encoded: Tensor = self.norm(self.gate(u).sigmoid() * self.second(functional.silu(self.first(u))))
        return encoded


class ParameterEncoder(nn.Module):
    """Equations 1 to 5, and RoPE by a parameter's place in its dictionary."""

    def __init__(self, ablation: str | None) -> None:
        super().__init__()
        self.ablation = ablation
        self.scale = nn.Parameter(torch.ones(1))
        self.plain = Gated(1)
        self.waves = Gated(2 * BANDS)

    def normalise(self, values: Tensor, menu: Tensor) -> Tensor:
        if self.ablation == "norm":
            return values
        logs = values.sign() * values.abs().log1p()
        largest = torch.zeros_like(logs).scatter_reduce(0, menu, logs.abs(), "amax")
        return logs / (largest[menu] + EPSILON)

    def forward(self, normalised: Tensor, order: Tensor) -> Tensor:
        x = normalised[:, None]
        z = x * self.scale * 2 ** torch.arange(BANDS, device=x.device)
        waves = self.waves(torch.cat([z.sin(), z.cos()], 1))
        e = self.plain(x) if self.ablation == "freq" else (self.plain(x) + waves) / 2
        angles = order[:, None] * ROPE_BASE ** (-torch.arange(0, KEY, 2, device=x.device) / KEY)
        return rope(e, angles.cos(), angles.sin())


def rope(x: Tensor, cos: Tensor, sin: Tensor) -> Tensor:
    first, second = x.chunk(2, -1)
    return torch.cat([first * cos - second * sin, second * cos + first * sin], -1).to(x.dtype)


def pool(table: Tensor, bags: tuple[Tensor, Tensor]) -> Tensor:
    """The mean of each bag's rows, or zero if it is empty."""
    return functional.embedding_bag(bags[0], table, bags[1], mode="mean")


class BrepEncoder(nn.Module):
    """Passes messages between faces and the edges that bound them. Returns [elements, HIDDEN]."""

    def __init__(self) -> None:
        super().__init__()
        self.lift = nn.Linear(FEATURES, HIDDEN)
        self.rounds = nn.ModuleList(nn.Linear(2 * HIDDEN, HIDDEN) for _ in range(ROUNDS))

    def forward(self, row: Row) -> Tensor:
        device = self.lift.weight.device
        features = torch.tensor(row.features, dtype=torch.uint8).view(torch.int8).to(device)
        neighbours = row.neighbours.tensors(device)
        x = functional.silu(self.lift(features.view(-1, FEATURES) / 127))
        for layer in self.rounds:
            x = x + functional.silu(layer(torch.cat([x, pool(x, neighbours)], 1)))
        return x
