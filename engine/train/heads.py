"""The label, value and pointer heads. engine/generate/heads.c computes the same."""

import math
from dataclasses import dataclass

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional

from .data import COMMANDS, END, ENTITY, STEP, SYMBOL_SHIFT, Bags, Row
from .encoders import HIDDEN, KEY, BrepEncoder, ParameterEncoder, pool

INDEX_MASK = (1 << SYMBOL_SHIFT) - 1
TAGS = 47  # PF_N_TAGS
TEMPERATURE = 0.07
ALIAS_WEIGHT = 0.3  # on the very name, among those that pick out the same faces or edges
ABLATIONS = ("ref", "plan", "freq", "norm")
REGRESSION_SHARPNESS = 10.0


@dataclass(frozen=True)
class Items:
    """The items of a row's menus, as far as they are known before the backbone runs."""

    names: Tensor  # [items, width]
    facts: Tensor  # [items, KEY]
    values: Tensor  # [items], normalised
    menu: Tensor  # [items]: the pointer that each belongs to
    chosen: Tensor  # [pointers]
    is_value: Tensor  # [pointers]


class Heads(nn.Module):
    def __init__(self, labels: list[str], width: int, ablation: str | None = None) -> None:
        super().__init__()
        self.labels = labels
        self.ablation = ablation
        self.label_inputs = nn.Parameter(torch.zeros(len(labels), width))
        self.label_outputs = nn.Parameter(torch.zeros(len(labels), width))
        self.tags = nn.Parameter(0.3 * torch.randn(TAGS, KEY))
        self.log_temperatures = nn.Parameter(torch.full((2,), math.log(TEMPERATURE)))
        self.values = ParameterEncoder(ablation)
        self.brep = BrepEncoder()
        self.members = nn.Linear(HIDDEN, KEY)
        self.name = nn.Linear(width, KEY)
        self.definition = nn.Linear(width, KEY)
        self.value_head = nn.Linear(width, KEY)
        self.pointer_head = nn.Linear(width, KEY)
        self.feedback = nn.Linear(KEY, width)
        self.summary = nn.Linear(HIDDEN, width)

    @torch.no_grad()
    def imitate_text(self, embedding: Tensor, head: Tensor, vocabulary: Tensor, tokenizer: Tokenizer) -> None:
        """Starts the heads off doing what the backbone does when it writes commands as text."""

        def mean(table: Tensor, text: str) -> Tensor:
            return table[tokenizer.encode(text, add_special_tokens=False).ids].float().mean(0)

        for index, label in enumerate(self.labels):
            word = " " + label.strip("<>:")
            self.label_inputs[index] = 0 if index <= ENTITY else mean(embedding, word)
            self.label_outputs[index] = mean(head, word)
            if label.startswith(":"):
                self.label_outputs[index] = (mean(head, word) + mean(head, "\n ")) / 2
        self.label_inputs[COMMANDS], self.label_outputs[COMMANDS] = (
            mean(embedding, "\n "),
            mean(head, " sketch"),
        )
        self.label_inputs[END], self.label_outputs[END] = mean(embedding, "\n"), mean(head, "\n")

        rows = functional.rms_norm(embedding[vocabulary].float(), embedding.shape[1:])
        basis = torch.linalg.svd(rows - rows.mean(0)).Vh[:KEY]
        for layer in (self.name, self.value_head, self.pointer_head):
            layer.weight[: len(basis)] = basis / 2
            layer.bias.zero_()
        self.name.bias.sub_(self.name.weight @ rows.mean(0))
        for layer in (self.definition, self.feedback, self.summary):
            layer.weight.zero_()
            layer.bias.zero_()

    def read(self, row: Row, embedding: Tensor) -> tuple[Tensor, Items]:
        """Returns the backbone's input [symbols, width]."""
        device = embedding.device
        symbols = torch.tensor(row.symbols, device=device)
        labels, indices = symbols >> SYMBOL_SHIFT, symbols & INDEX_MASK
        x = torch.where(labels[:, None] > 0, self.label_inputs[labels], embedding[indices].float())
        elements = self.brep(row)
        pointers, ends = integers(row.pointers, device), integers(row.ends, device)
        items = self.encode(row, elements, embedding, symbols[pointers])
        x = x.index_add(0, pointers, items.names[items.chosen] + self.feedback(items.facts[items.chosen]))
        return x.index_add(0, ends, self.summary(pool(elements, row.scenes.tensors(device)))), items

    def encode(self, row: Row, elements: Tensor, embedding: Tensor, pointers: Tensor) -> Items:
        device = embedding.device
        tokens, starts = Bags([item.tokens for item in row.items]).tensors(device)
        sizes = integers([len(item.tokens) for item in row.items], device)
        places = torch.arange(len(tokens), device=device)
        names = pool(embedding[tokens].float(), (places, starts)) * sizes[:, None].sqrt()

        order = integers([item.order for item in row.items], device)
        menu = integers([index for index, menu in enumerate(row.menus) for _ in menu], device)
        values = self.values.normalise(torch.tensor([item.value for item in row.items], device=device), menu)
        tags = integers([tag for item in row.items for tag in item.tags], device).view(-1, 3)
        members = pool(elements, Bags([item.members for item in row.items]).tensors(device))
        facts = self.tags[tags].sum(1) + torch.where(
            order[:, None] >= 0, self.values(values, order), self.members(members)
        )
        chosen = integers([own.start for own in row.menus], device) + (pointers & INDEX_MASK)
        return Items(names, facts, values, menu, chosen, pointers >> SYMBOL_SHIFT < STEP)

    def score(self, row: Row, items: Items, states: Tensor) -> Tensor:
        """Returns logits [pointers, items], for other pointers' items too."""
        device = states.device
        states = functional.rms_norm(states, states.shape[1:])
        defined_at = integers([item.defined_at for item in row.items], device)
        keys = items.facts + self.name(functional.rms_norm(items.names, states.shape[1:]))
        keys = keys + self.definition(states[defined_at]) * (defined_at >= 0)[:, None]

        is_value = items.is_value
        before = states[integers(row.pointers, device) - 1]
        queries = torch.where(is_value[:, None], self.value_head(before), self.pointer_head(before))
        scores = functional.normalize(queries) @ functional.normalize(keys).T  # equation 6
        scores = scores / self.log_temperatures.exp()[(~is_value).long(), None]
        if self.ablation == "ref":  # The value head gives a number, and the nearest value is taken.
            nearness = -REGRESSION_SHARPNESS * (queries.mean(1, keepdim=True) - items.values).abs()
            scores = torch.where(is_value[:, None], nearness, scores)
        return scores

    def point(self, row: Row, items: Items, states: Tensor) -> tuple[Tensor, Tensor]:
        """Returns, for each pointer, its loss and whether it was right."""
        device, scores = states.device, self.score(row, items, states)
        groups = integers([menu.start + row.items[i].group for menu in row.menus for i in menu], device)
        own = items.menu == torch.arange(len(row.menus), device=device)[:, None]
        logs = scores.masked_fill(~own, -torch.inf).log_softmax(1)
        same = groups == groups[items.chosen][:, None]
        exact = logs.gather(1, items.chosen[:, None])[:, 0]
        together = logs.masked_fill(~same, -torch.inf).logsumexp(1)
        return -torch.lerp(together, exact, ALIAS_WEIGHT), same.gather(1, logs.argmax(1, keepdim=True))[:, 0]


def integers(values: list[int], device: torch.device) -> Tensor:
    return torch.tensor(values, dtype=torch.long, device=device)
