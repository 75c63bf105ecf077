"""RealCAD's two losses, and the step that lowers them."""

import math
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from .. import storage
from ..loop import Step
from ..schedule import Progress
from ..team import Team
from ..trainer import CHECKPOINT
from .data import Batch, Pictures, feature_step, make_batch
from .decoder import END, Decoder
from .encoder import PATCHES, Encoder

WEIGHTS = "pictures.safetensors"
TOLERANCE = 3  # DeepCAD's: a value is right when it is off by fewer steps
LOSS_ROWS = 14  # Rows are summed, so that long parts count for more, and divided by a usual length.


class Contrast(nn.Module):
    """The multi-positive sigmoid loss: pictures of one part agree, and those of different parts do not."""

    def __init__(self) -> None:
        super().__init__()
        self.log_scale = nn.Parameter(torch.tensor(math.log(10.0)))
        self.bias = nn.Parameter(torch.tensor(-10.0))

    def forward(self, latents: Tensor, parts: Tensor) -> Tensor:
        unit = functional.normalize(latents.float(), dim=1)
        logits = self.log_scale.exp() * (unit @ unit.T) + self.bias
        signs = torch.where(parts[:, None] == parts, 1.0, -1.0)
        others = ~torch.eye(len(parts), dtype=torch.bool, device=parts.device)
        return -functional.logsigmoid(signs * logits)[others].sum() / others.sum().clamp(min=1)


@dataclass
class Marks:
    """Counts with each row given the true rows before it."""

    commands: int
    right_commands: int
    values: int
    right_values: int
    right_parts: int


class Trainer:
    def __init__(self, encoder: Encoder, data: Pictures, parts: int, contrastive: bool, team: Team) -> None:
        self.encoder, self.data, self.parts, self.team = encoder, data, parts, team
        self.decoder = Decoder(encoder.width, PATCHES).to(team.device)
        self.contrast = Contrast().to(team.device)
        self.contrastive = contrastive
        self.modules = nn.ModuleList([self.decoder, self.contrast])
        square = {
            m.weight for m in self.decoder.modules() if isinstance(m, nn.Linear) and m.out_features > 128
        }
        everything = list(self.modules.parameters())
        self.optimizers: list[torch.optim.Optimizer] = [
            torch.optim.Muon([p for p in everything if p in square], adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(
                [p for p in everything if p not in square], betas=(0.9, 0.98), weight_decay=0, fused=True
            ),
        ]
        self.progress = Progress()

    def score(self, batch: Batch) -> tuple[Tensor, Marks]:
        rows, dtype = batch.rows, self.encoder.dtype
        with torch.autocast(batch.features.device.type, dtype, enabled=dtype != torch.float32):
            features = batch.features.to(dtype) * feature_step(self.encoder.width)
            picture, mask, latents = self.decoder.look(features)
            commands, values = self.decoder(picture, rows)
        written = torch.arange(commands.shape[1], device=commands.device) < batch.lengths[:, None]
        valued = written & (rows.commands != END)
        loss = functional.cross_entropy(commands[written].float(), rows.commands[written], reduction="sum")
        loss += functional.cross_entropy(
            values[valued].flatten(0, 1).float(), rows.values[valued].flatten(), reduction="sum"
        )
        covered = functional.binary_cross_entropy_with_logits(
            mask.float(), batch.masks.float(), reduction="none"
        )
        loss = loss / (LOSS_ROWS * len(commands)) + 3 * (covered.mean((1, 2)) * batch.masked).mean()
        if self.contrastive:
            loss = loss + self.contrast(latents, batch.parts)
        command_hits = (commands.argmax(-1) == rows.commands) & written
        value_hits = ((values.argmax(-1) - rows.values).abs() < TOLERANCE) & valued[..., None]
        whole = (command_hits == written).all(1) & (value_hits.all(2) == valued).all(1) & (batch.lengths > 0)
        counted = (written, command_hits, valued[..., None].expand_as(value_hits), value_hits, whole)
        return loss, Marks(*(int(count.sum()) for count in counted))

    def step(self, rate: float) -> Step:
        samples = self.data.take(self.progress.step * self.team.size + self.team.rank, self.parts)
        loss, marks = self.score(make_batch(samples, self.team.device))
        loss.backward()
        self.team.average_gradients(list(self.modules.parameters()))
        finite = nn.utils.clip_grad_norm_(self.modules.parameters(), 5.0, foreach=True).isfinite()
        for optimizer in self.optimizers:
            optimizer.param_groups[0]["lr"] = rate
            if finite:
                optimizer.step()
            optimizer.zero_grad()
        self.progress.step += 1
        self.progress.pairs += len(samples) * self.team.size
        return Step(loss.item(), marks.commands * self.team.size, len(samples), marks.right_parts)

    def resume(self, run: Path) -> None:
        state = storage.read_checkpoint(run / CHECKPOINT)
        if state["encoder"] != [self.encoder.name, self.encoder.depth]:
            raise ValueError(f"the run in {run} began with another encoder: {state['encoder']}")
        self.modules.load_state_dict(state["weights"])
        for optimizer, saved in zip(self.optimizers, state["optimizers"], strict=True):
            optimizer.load_state_dict(saved)
        self.progress = Progress(**state["progress"])

    def save(self, run: Path) -> None:
        if not self.team.leads:
            return
        state = {
            "encoder": [self.encoder.name, self.encoder.depth],
            "weights": self.modules.state_dict(),
            "optimizers": [optimizer.state_dict() for optimizer in self.optimizers],
            "progress": asdict(self.progress),
        }
        storage.write_checkpoint(run / CHECKPOINT, state)
        about = {"encoder.name": list(self.encoder.name.encode()), "encoder.layers": [self.encoder.depth]}
        storage.write_adapter(
            run / WEIGHTS, self.decoder.export() | {name: torch.tensor(v) for name, v in about.items()}
        )
