"""The state of a training run, and the step that advances it."""

from dataclasses import asdict, replace
from pathlib import Path

import torch
from torch import Tensor

from . import storage
from .data import Dataset, Row, make_row
from .model import Model
from .schedule import Progress

CHECKPOINT = "checkpoint.pt"
ADAPTER = "adapter.safetensors"
MAX_GRADIENT_NORM = 1.0


class Trainer:
    def __init__(self, model: Model, data: Dataset, row_tokens: int) -> None:
        self.model = model
        self.data = data
        self.row_tokens = row_tokens
        self.device = str(model.embedding.device)
        self.lora = model.lora()
        self.vocabulary = torch.tensor(sorted(data.vocabulary), device=self.device)
        self.optimizer = torch.optim.AdamW(self.lora.values(), betas=(0.9, 0.99), weight_decay=0, fused=True)
        self.progress = Progress(data_digest=data.digest)

    def adopt(self, adapter: dict[str, Tensor]) -> None:
        """Takes an adapter's weights, and adds its vocabulary to the data's."""
        shapes = {name: value.shape for name, value in adapter.items() if name != "vocabulary"}
        if "vocabulary" not in adapter or shapes != {name: value.shape for name, value in self.lora.items()}:
            raise ValueError("the adapter was made for another model; name that one with --model")
        for name, parameter in self.lora.items():
            parameter.detach().copy_(adapter[name])
        self.vocabulary = torch.cat([self.vocabulary, adapter["vocabulary"].to(self.vocabulary)]).unique()

    def resume(self, run: Path) -> None:
        """Continues from the checkpoint. Data with other content is read from its beginning."""
        state = storage.read_checkpoint(run / CHECKPOINT)
        self.adopt(state["adapter"])
        self.optimizer.load_state_dict(state["optimizer"])
        self.progress = Progress(**state["progress"])
        if self.progress.data_digest != self.data.digest:
            self.progress = replace(self.progress, data_digest=self.data.digest, cursor=0)

    def save(self, run: Path) -> None:
        state = {
            "adapter": {**self.lora, "vocabulary": self.vocabulary},
            "optimizer": self.optimizer.state_dict(),
            "progress": asdict(self.progress),
        }
        storage.write_checkpoint(run / CHECKPOINT, state)
        storage.write_adapter(run / ADAPTER, self.lora, self.vocabulary)

    def step(self, rate: float) -> tuple[float, Row]:
        """Trains on the next row, and returns its loss and the row."""
        row = make_row(self.data.take(self.progress.cursor, self.row_tokens), self.device)
        loss = self.model.loss(row, self.vocabulary)
        loss.backward()
        norm = torch.nn.utils.clip_grad_norm_(self.lora.values(), MAX_GRADIENT_NORM, foreach=True)
        if norm.isfinite():  # One overflow would otherwise ruin every weight.
            self.optimizer.param_groups[0]["lr"] = rate
            self.optimizer.step()
        self.optimizer.zero_grad()
        self.progress.step += 1
        self.progress.cursor += len(row.lengths)
        self.progress.pairs += len(row.lengths)
        return loss.item(), row
