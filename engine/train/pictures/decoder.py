"""RealCAD's projection and decoder, which write the rows of engine/picture/rows.h."""

import math
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

COMMANDS, VALUES, BINS, LANES, MAX_ROWS = 6, 3, 127, 9, 64
END = 0
HINTS = 3
HEAD_SIZE = 64
MASK_CELLS = 7  # along each side of a patch
BUMPS = (8, 32)  # how many of each width make up a value's embedding


@dataclass
class Rows:
    """Padded with END."""

    commands: Tensor  # [batch, rows]
    values: Tensor  # [batch, rows, VALUES]
    lanes: Tensor  # [batch, rows, VALUES]


def hints(rows: Rows) -> Tensor:
    """[batch, rows, VALUES, HINTS, BINS]: a lane's latest value, its earlier ones, and those mirrored."""
    lanes, values = rows.lanes.flatten(1), rows.values.flatten(1)
    earlier = (lanes[:, :, None] == lanes[:, None, :]).tril(-1).float()
    latest = earlier * (earlier.cumsum(-1) == earlier.sum(-1, keepdim=True))
    chosen = functional.one_hot(values, BINS).float()
    used = (earlier @ chosen).clamp(max=1)
    return torch.stack([latest @ chosen, used, used.flip(-1)], 2).view(*rows.values.shape, HINTS, BINS)


class ValueTable(nn.Module):
    """An embedding of each lane's bins, in which neighbouring bins start alike and learn together."""

    bumps: Tensor

    def __init__(self, width: int, spread: float) -> None:
        super().__init__()
        places = torch.linspace(0, 1, BINS)[:, None]
        bumps = [torch.exp(-(((places - torch.linspace(0, 1, n)) * (n - 1)) ** 2)) for n in BUMPS]
        self.register_buffer("bumps", torch.cat([*bumps, 4 * places - 2], 1), persistent=False)
        self.smooth = nn.Parameter(spread * torch.randn(LANES, self.bumps.shape[1], width))
        self.free = nn.Parameter(0.3 * spread * torch.randn(LANES, BINS, width))

    def forward(self) -> Tensor:
        """[LANES * BINS, width]"""
        return (self.bumps @ self.smooth + self.free).flatten(0, 1)


def split_heads(x: Tensor, parts: int) -> tuple[Tensor, ...]:
    """[batch, rows, parts * width] to that many of [batch, heads, rows, HEAD_SIZE]."""
    return x.view(*x.shape[:2], parts, -1, HEAD_SIZE).permute(2, 0, 3, 1, 4).contiguous().unbind()


def attend(q: Tensor, k: Tensor, v: Tensor, *, causal: bool) -> Tensor:
    scores = (q / math.sqrt(HEAD_SIZE)) @ k.transpose(-1, -2)
    if causal:
        scores = scores + torch.full_like(scores[0, 0], -math.inf).triu(1)
    return (scores.softmax(-1) @ v).transpose(1, 2).flatten(2)


class FeedForward(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.up, self.down = nn.Linear(width, 2 * width), nn.Linear(2 * width, width)

    def forward(self, x: Tensor) -> Tensor:
        added: Tensor = self.down(functional.gelu(self.up(self.norm(x))))
        return x + added


class Layer(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.self_norm, self.cross_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.qkv, self.self_out = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.query, self.cross_out = nn.Linear(width, width), nn.Linear(width, width)
        self.feed = FeedForward(width)

    def forward(self, x: Tensor, keys: Tensor, values: Tensor) -> Tensor:
        x = x + self.self_out(attend(*split_heads(self.qkv(self.self_norm(x)), 3), causal=True))
        (queries,) = split_heads(self.query(self.cross_norm(x)), 1)
        x = x + self.cross_out(attend(queries, keys, values, causal=False))
        fed: Tensor = self.feed(x)
        return fed


def patch_places(side: int, width: int) -> Tensor:
    """Waves across the picture, from which the learned positions start."""
    grid = torch.cartesian_prod(*[torch.linspace(-1, 1, side)] * 2)
    return 0.7 * torch.sin(grid @ (2 * torch.randn(2, width)) + 2 * math.pi * torch.rand(width))


class Decoder(nn.Module):
    def __init__(self, features: int, side: int, width: int = 256, layers: int = 4) -> None:
        """The encoder gives `side` squared patches, row by row, of `features` numbers."""
        super().__init__()
        self.project = nn.Linear(features, width)
        self.places = nn.Parameter(patch_places(side, width))
        self.patch_norm = nn.LayerNorm(width)
        self.keys_values = nn.Linear(width, 2 * width)  # every layer attends to the same ones
        self.mask = nn.Linear(2 * width, MASK_CELLS**2)
        self.latent = nn.Linear(width, width // 2)
        self.commands = nn.Parameter(0.3 * torch.randn(COMMANDS, width))
        self.positions = nn.Parameter(0.1 * torch.randn(MAX_ROWS, width))
        self.inputs, self.outputs = ValueTable(width, 0.2), ValueTable(width, 0.01)
        self.fields = nn.Parameter(1 + 0.5 * torch.randn(VALUES, width))
        self.lanes = nn.Parameter(0.3 * torch.randn(LANES, width))
        self.layers = nn.ModuleList(Layer(width) for _ in range(layers))
        self.command_norm, self.value_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.command = nn.Linear(width, COMMANDS)
        self.value_feed = FeedForward(width)
        self.gates = nn.Linear(width, HINTS)

    def look(self, features: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Returns the keys and values, each patch's mask logits, and the latent of the contrastive loss."""
        patches = self.patch_norm(functional.gelu(self.project(features)) + self.places)
        picture = self.keys_values(patches)
        return picture, self.mask(picture), self.latent(patches.mean(1))

    def forward(self, picture: Tensor, rows: Rows) -> tuple[Tensor, Tensor]:
        """Returns each row's command logits, and its value logits [batch, rows, VALUES, BINS].

        A row sees the rows before it. A value also sees its own row's command and earlier values.
        """
        command = functional.embedding(rows.commands, self.commands)
        values = functional.embedding(rows.lanes * BINS + rows.values, self.inputs()) * self.fields
        whole = command + values.sum(2)
        x = functional.pad(whole[:, :-1], (0, 0, 1, 0)) + self.positions[: whole.shape[1]]
        keys_values = split_heads(picture, 2)
        for layer in self.layers:
            x = layer(x, *keys_values)
        so_far = (x + command)[:, :, None] + values.cumsum(2) - values
        state = self.value_norm(self.value_feed(so_far + functional.embedding(rows.lanes, self.lanes)))
        every_lane = (state @ self.outputs().T).unflatten(-1, (LANES, BINS))
        logits = every_lane.take_along_dim(rows.lanes[..., None, None], 3)[:, :, :, 0]
        hinted = (4 * self.gates(state)[..., None] * hints(rows)).sum(3)
        return self.command(self.command_norm(x)), logits + hinted

    def export(self) -> dict[str, Tensor]:
        """The weights as the program reads them, with the two value tables multiplied out."""
        tables = {"inputs": self.inputs(), "outputs": self.outputs()}
        kept = {name: value for name, value in self.state_dict().items() if name.split(".")[0] not in tables}
        return kept | tables

    @torch.no_grad()
    def adopt(self, weights: dict[str, Tensor]) -> None:
        """Takes what export() gave."""
        if any(n not in weights or weights[n].shape != own.shape for n, own in self.export().items()):
            raise ValueError("the weights were made for another encoder; name that one with --encoder")
        self.load_state_dict(weights, strict=False)
        for name, table in (("inputs", self.inputs), ("outputs", self.outputs)):
            whole = weights[name].to(table.free).view_as(table.free)
            table.smooth.copy_(torch.linalg.pinv(table.bumps, rtol=0.01) @ whole)
            table.free.copy_(whole - table.bumps @ table.smooth)
