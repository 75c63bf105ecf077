"""Reads what `planform transcribe` wrote, and packs it into rows."""

import base64
import hashlib
import json
import random
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor

# As in engine/generate/alphabet.h and engine/build/scene.h.
SYMBOL_SHIFT = 20
TEXT, COMMANDS, END, COUNT, LENGTH, ANGLE, STEP, FACE, EDGES, ENTITY = range(10)
FEATURES = 20

GIVEN = "-"
# By what a symbol decides: a sentence, a step's name, a parameter's name, or geometry. Many names
# and sentences fit one part, so their loss never falls, and at full weight it drowns out the rest.
WEIGHTS = {"s": 0.1, "c": 0.3, "n": 0.4, "g": 1.0}
DRAFT_SYMBOLS = 120_000

Sequence = dict[str, Any]


class Item(NamedTuple):
    """One thing that a pointer may point at; see engine/generate/menu.h."""

    tokens: list[int]
    tags: list[int]
    members: list[int]
    defined_at: int
    group: int
    order: int
    value: float


@dataclass
class Bags:
    """Lists of indices end to end, as `embedding_bag` takes them."""

    lists: list[list[int]] = field(default_factory=list)

    def tensors(self, device: torch.device) -> tuple[Tensor, Tensor]:
        flat = [index for bag in self.lists for index in bag]
        starts = list(accumulate(map(len, self.lists), initial=0))[:-1]
        return torch.tensor(flat, device=device).long(), torch.tensor(starts, device=device).long()


@dataclass
class Row:
    """Sequences end to end, without padding. Each lacks its last symbol, which predicts nothing."""

    symbols: list[int] = field(default_factory=list)
    lengths: list[int] = field(default_factory=list)
    scored: list[int] = field(default_factory=list)  # the places that have a loss
    targets: list[int] = field(default_factory=list)  # the symbol that follows each
    weights: list[float] = field(default_factory=list)
    in_text: list[bool] = field(default_factory=list)  # whether the text head writes it

    items: list[Item] = field(default_factory=list)  # of every menu, with places in the row
    menus: list[range] = field(default_factory=list)  # of items, for each pointer
    pointers: list[int] = field(default_factory=list)  # their places

    features: bytearray = field(default_factory=bytearray)  # of every scene's faces and edges
    neighbours: Bags = field(default_factory=Bags)  # of each of those
    ends: list[int] = field(default_factory=list)  # the places where steps end
    scenes: Bags = field(default_factory=Bags)  # the elements of the solid at each

    def add(self, sequence: Sequence) -> None:
        start, symbols = len(self.symbols), sequence["symbols"]
        scenes = {scene["from"]: scene for scene in sequence["scenes"]}
        menus = iter(sequence["menus"])
        elements, in_text = range(0), True
        for place, (symbol, choice) in enumerate(zip(symbols, sequence["choices"], strict=True)):
            label = symbol >> SYMBOL_SHIFT
            if choice != GIVEN:
                self.scored.append(start + place - 1)
                self.targets.append(symbol)
                self.weights.append(WEIGHTS[choice])
                self.in_text.append(in_text)
            in_text = label in (TEXT, END)
            if COUNT <= label <= ENTITY:
                self.pointers.append(start + place)
                self._add_menu(next(menus), start, elements.start)
            if place in scenes:
                elements = self._add_scene(scenes[place])
            if label == END:
                self.ends.append(start + place)
                self.scenes.lists.append(list(elements))
        self.symbols += symbols[:-1]
        self.lengths.append(len(symbols) - 1)

    def _add_menu(self, menu: list[list[Any]], start: int, first_element: int) -> None:
        self.menus.append(range(len(self.items), len(self.items) + len(menu)))
        for item in map(Item._make, menu):
            members = [first_element + member for member in item.members]
            defined_at = start + item.defined_at if item.defined_at >= 0 else -1
            self.items.append(item._replace(members=members, defined_at=defined_at))

    def _add_scene(self, scene: dict[str, Any]) -> range:
        first = len(self.features) // FEATURES
        self.features += base64.b64decode(scene["features"])
        elements = range(first, len(self.features) // FEATURES)
        neighbours = self.neighbours.lists
        neighbours += ([] for _ in elements)
        first_edge = elements.stop - len(scene["sides"]) // 2
        for side, face in enumerate(scene["sides"]):
            neighbours[first + face].append(first_edge + side // 2)
            neighbours[first_edge + side // 2].append(first + face)
        return elements


def make_row(sequences: list[Sequence]) -> Row:
    row = Row()
    for sequence in sequences:
        row.add(sequence)
    return row


def parse_line(line: bytes, key: str, place: str) -> Sequence:
    try:
        parsed = json.loads(line)
    except ValueError as error:
        raise ValueError(f"{place}: {error}") from error
    if not isinstance(parsed, dict) or key not in parsed:
        raise ValueError(f"{place}: this is not from `planform transcribe`, which takes pairs")
    return parsed


class Dataset:
    """An endless stream of a file's sequences: in file order first, then reshuffled every epoch."""

    def __init__(self, path: Path, rewrite: Callable[[Sequence], Sequence] = dict) -> None:
        self.rewrite = rewrite
        content = path.read_bytes()
        lines = [(number, line) for number, line in enumerate(content.splitlines(), 1) if line.strip()]
        if len(lines) < 2:
            raise ValueError(f"{path} holds no sequences")
        self.digest = hashlib.sha256(content).hexdigest()
        self.labels: list[str] = parse_line(lines[0][1], "labels", f"{path}:{lines[0][0]}")["labels"]
        self.lines = [line for _, line in lines[1:]]  # Parsed, they would take ten times the memory.
        self.vocabulary: set[int] = set()
        self.drafts: list[int] = []  # typical replies, from which the decoder guesses ahead
        for number, line in lines[1:]:
            sequence = parse_line(line, "symbols", f"{path}:{number}")
            pairs = zip(sequence["symbols"], sequence["choices"], strict=True)
            reply = [symbol for symbol, choice in pairs if choice != GIVEN]
            self.vocabulary.update(symbol for symbol in reply if symbol >> SYMBOL_SHIFT == TEXT)
            if len(self.drafts) < DRAFT_SYMBOLS:
                self.drafts += reply
        self._epoch, self._order = 0, self.lines

    def sequence_at(self, cursor: int) -> Sequence:
        epoch, index = divmod(cursor, len(self.lines))
        if epoch != self._epoch:
            self._epoch, self._order = epoch, list(self.lines)
            if epoch > 0:
                random.Random(epoch).shuffle(self._order)
        return self.rewrite(json.loads(self._order[index]))

    def take(self, cursor: int, tokens: int) -> list[Sequence]:
        """Returns the run of sequences from `cursor` whose length is nearest to `tokens`; at least one."""
        sequences: list[Sequence] = []
        while True:
            sequence = self.sequence_at(cursor + len(sequences))
            if sequences and len(sequence["symbols"]) > 2 * tokens:
                return sequences
            sequences.append(sequence)
            tokens -= len(sequence["symbols"]) - 1
