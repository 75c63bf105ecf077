"""The whole model: the backbone, and the heads if commands are not written as text."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from .data import COMMANDS, ENTITY, SYMBOL_SHIFT, Row
from .heads import Heads, integers
from .model import Model

# Pointer-CAD v2's equation 10, times four: text, labels, values and pointers. Each term is summed
# over its symbols, since a mean would make one rare pointer outweigh thirty digits.
TEXT_WEIGHT, LABEL_WEIGHT, VALUE_WEIGHT, POINTER_WEIGHT = 0.8, 1.2, 0.8, 1.2


@dataclass(frozen=True)
class Outcome:
    """For each scored place of a row."""

    losses: Tensor
    right: Tensor  # the likeliest symbol was the target


class Planner(nn.Module):
    def __init__(self, model: Model, heads: Heads | None) -> None:
        super().__init__()
        self.model = model
        self.heads = heads

    def trained(self) -> dict[str, Tensor]:
        """Returns the trained parameters under their names in the adapter file."""
        return {**self.model.lora(), **dict(self.heads.named_parameters("heads") if self.heads else ())}

    def forward(self, row: Row, vocabulary: Tensor) -> Outcome:
        device = vocabulary.device
        targets, scored = integers(row.targets, device), integers(row.scored, device)
        places = torch.searchsorted(vocabulary, targets)
        head = self.model.head[vocabulary].float()
        if not self.heads:
            states = self.model(self.model.embedding[integers(row.symbols, device)].float(), row.lengths)
            logits = states[scored] @ head.T
            losses = functional.cross_entropy(logits, places, reduction="none")
            return Outcome(TEXT_WEIGHT * losses, logits.argmax(1) == places)

        x, items = self.heads.read(row, self.model.embedding)
        states = self.model(x, row.lengths)
        labels, in_text = targets >> SYMBOL_SHIFT, torch.tensor(row.in_text, device=device)
        # One row of logits holds the vocabulary, then the labels. The control token competes with text.
        logits = states[scored] @ torch.cat([head, self.heads.label_outputs]).T
        columns = torch.arange(logits.shape[1], device=device) - len(vocabulary)
        allowed = torch.where(in_text[:, None], (columns < 0) | (columns == COMMANDS), columns > COMMANDS)
        logits = logits.masked_fill(~allowed, -torch.inf)
        wanted = torch.where(labels > 0, len(vocabulary) + labels, places)
        losses = functional.cross_entropy(logits, wanted, reduction="none") * (labels != ENTITY)
        losses = losses * torch.where(in_text, TEXT_WEIGHT, LABEL_WEIGHT)
        right = (logits.argmax(1) == wanted) | (labels == ENTITY)
        if not row.pointers:
            return Outcome(losses, right)

        missed, hit = self.heads.point(row, items, states)
        at = torch.searchsorted(scored, integers(row.pointers, device) - 1)
        right[at] &= hit
        weights = torch.where(items.is_value, VALUE_WEIGHT, POINTER_WEIGHT)
        return Outcome(losses.index_add(0, at, missed * weights), right)
