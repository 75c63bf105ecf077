"""The state of a training run, and the step that advances it."""

from dataclasses import asdict, replace
from pathlib import Path

import torch
from torch import Tensor

from . import storage
from .damping import Damper
from .data import WEIGHTS, Dataset, Sequence, make_row
from .loop import Step
from .planner import Planner
from .schedule import Progress
from .team import Team

CHECKPOINT = "checkpoint.pt"
ADAPTER = "adapter.safetensors"
MAX_GRADIENT_NORM = 1.0
LABEL_TABLES = ("heads.label_inputs", "heads.label_outputs")


def pace(name: str, parameter: Tensor) -> float:
    """A parameter's share of the learning rate. AdamW moves the output of a wide layer furthest."""
    if not name.startswith("heads."):
        return 1.0
    if name == "heads.label_inputs":
        return 0.4
    if name == "heads.values.scale":  # The highest band multiplies its changes by 32,768.
        return 0.004
    if name.startswith(("heads.feedback", "heads.summary")):
        return 0.04
    return 0.12 if parameter.shape[-1] > 128 else 2.0 if parameter.dim() == 1 or name == "heads.tags" else 0.8


class Trainer:
    def __init__(self, planner: Planner, data: Dataset, row_tokens: int, team: Team) -> None:
        self.planner = planner
        self.data = data
        self.row_tokens = row_tokens
        self.team = team
        self.trained = planner.trained()
        self.vocabulary = torch.tensor(sorted(data.vocabulary), device=planner.model.embedding.device)
        groups: dict[float, list[Tensor]] = {}
        for name, parameter in self.trained.items():
            groups.setdefault(pace(name, parameter), []).append(parameter)
        self.optimizer = torch.optim.AdamW(
            # A rare label's gradient is tiny between its uses, and must not be scaled up to a full step.
            [
                {"params": group, "pace": share, "eps": 1e-8 if share == 1 else 1e-6}
                for share, group in groups.items()
            ],
            betas=(0.9, 0.99),
            weight_decay=0,
            fused=True,
        )
        self.damper = Damper(planner.model.lora(), planner.model.embedding.dtype)
        self.progress = Progress(data_digest=data.digest)

    @torch.no_grad()
    def adopt(self, adapter: dict[str, Tensor]) -> None:
        """Takes an adapter's weights, and adds its vocabulary to the data's. It may lack heads or labels."""
        lora = self.planner.model.lora()
        if "vocabulary" not in adapter or any(
            n not in adapter or adapter[n].shape != lora[n].shape for n in lora
        ):
            raise ValueError("the adapter was made for another model; name that one with --model")
        labels = storage.decode_labels(adapter["heads.labels"]) if "heads.labels" in adapter else []
        for name, parameter in self.trained.items():
            if name in LABEL_TABLES:
                for old, label in enumerate(labels):
                    if label in self.data.labels:
                        parameter[self.data.labels.index(label)] = adapter[name][old]
            elif name in adapter:
                parameter.copy_(adapter[name])
        self.vocabulary = torch.cat([self.vocabulary, adapter["vocabulary"].to(self.vocabulary)]).unique()

    def resume(self, run: Path) -> None:
        """Continues from the checkpoint. Data with other content is read from its beginning."""
        state = storage.read_checkpoint(run / CHECKPOINT)
        if state["labels"] != self.data.labels:
            raise ValueError(f"the run has other labels than the data; begin a new one --from its {ADAPTER}")
        self.adopt(state["adapter"])
        self.optimizer.load_state_dict(state["optimizer"])
        self.damper.directions = state.get("directions", {})
        self.progress = Progress(**state["progress"])
        if self.progress.data_digest != self.data.digest:
            self.progress = replace(self.progress, data_digest=self.data.digest, cursor=0)

    def save(self, run: Path) -> None:
        if not self.team.leads:
            return
        adapter = {**self.trained, "vocabulary": self.vocabulary, "drafts": torch.tensor(self.data.drafts)}
        if self.data.labels:
            adapter["heads.labels"] = storage.encode_labels(self.data.labels)
        state = {
            "adapter": adapter,
            "labels": self.data.labels,
            "optimizer": self.optimizer.state_dict(),
            "directions": self.damper.directions,
            "progress": asdict(self.progress),
        }
        storage.write_checkpoint(run / CHECKPOINT, state)
        storage.write_adapter(run / ADAPTER, adapter)

    def score(self, sequences: list[Sequence]) -> tuple[Tensor, Step]:
        row = make_row(sequences)
        outcome = self.planner(row, self.vocabulary)
        weights = torch.tensor(row.weights, device=self.vocabulary.device)
        loss = (outcome.losses * weights).mean()
        faults = torch.tensor(row.scored)[(~outcome.right & (weights == WEIGHTS["g"])).cpu()]
        faulty = torch.searchsorted(torch.tensor(row.lengths).cumsum(0), faults, right=True).unique()
        return loss, Step(loss.item(), len(row.symbols), len(sequences), len(sequences) - len(faulty))

    def backward(self, sequences: list[Sequence]) -> Step:
        loss, step = self.score(sequences)
        loss.backward()
        return step

    def count_right(self, data: Dataset) -> int:
        """Gradients stay on, so that the compiled layers serve."""
        self.vocabulary = torch.cat(
            [self.vocabulary, self.vocabulary.new_tensor([*data.vocabulary])]
        ).unique()
        return sum(self.score([data.sequence_at(cursor)])[1].right for cursor in range(len(data.lines)))

    def step(self, rate: float) -> Step:
        """Trains on the next row, or on the next one for each process of the team."""
        shares = []
        for _ in range(self.team.size):
            shares.append(self.data.take(self.progress.cursor, self.row_tokens))
            self.progress.cursor += len(shares[-1])
        step = self.backward(shares[self.team.rank])
        self.team.average_gradients(list(self.trained.values()))
        norm = torch.nn.utils.clip_grad_norm_(self.trained.values(), MAX_GRADIENT_NORM, foreach=True)
        if norm.isfinite():  # One overflow would otherwise ruin every weight.
            for group in self.optimizer.param_groups:
                group["lr"] = rate * group["pace"]
            with self.damper.damp(self.progress.step):
                self.optimizer.step()
        self.optimizer.zero_grad()
        self.progress.step += 1
        self.progress.pairs += sum(map(len, shares))
        return replace(
            step, tokens=sum(len(sequence["symbols"]) - 1 for share in shares for sequence in share)
        )
