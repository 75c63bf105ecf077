"""Turns prompt and plan pairs into packed rows of tokens."""

import hashlib
import json
import random
import re
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from tokenizers import Encoding, Tokenizer
from torch import Tensor

START, END = 1, 2
ENCODE_BATCH = 2048

# Many names and sentences fit one part, so their loss never falls. At full weight, its noise
# drowns out the few tokens that decide the geometry.
LIGHT_TEXT = (
    (re.compile(r"^step( \w+)", re.MULTILINE), 0.3),
    (re.compile(r'^step \w+ "(.*")', re.MULTILINE), 0.1),
    (re.compile(r"^ ( \w+) =", re.MULTILINE), 0.6),
)


@dataclass(frozen=True)
class Pair:
    tokens: Sequence[int]  # START, prompt, END, plan, END
    plan_start: int
    weights: Sequence[float]  # of the loss on each token from plan_start


@dataclass(frozen=True)
class Row:
    """Sequences end to end, without padding. Each lacks its last token, which predicts nothing."""

    tokens: Tensor  # [tokens]
    positions: Tensor  # [tokens]
    lengths: list[int]
    scored: Tensor  # [scored]: indices of the tokens that have a loss
    targets: Tensor  # [scored]: the token that follows each
    weights: Tensor  # [scored]


def weigh_tokens(plan: str, offsets: list[tuple[int, int]]) -> list[float]:
    by_character = [1.0] * len(plan)
    for pattern, weight in LIGHT_TEXT:
        for match in pattern.finditer(plan):
            by_character[slice(*match.span(1))] = [weight] * len(match[1])
    return [by_character[start] for start, _ in offsets]


def make_pair(prompt: list[int], plan: list[int], weights: list[float] | None = None) -> Pair:
    tokens = array("i", [START, *prompt, END, *plan, END])
    return Pair(tokens, len(prompt) + 2, array("f", [*(weights or [1.0] * len(plan)), 1.0]))


def make_row(pairs: list[Pair], device: str = "cpu") -> Row:
    tokens: list[int] = []
    scored: list[int] = []
    targets: list[int] = []
    lengths = [len(pair.tokens) - 1 for pair in pairs]
    for pair, length in zip(pairs, lengths, strict=True):
        scored += range(len(tokens) + pair.plan_start - 1, len(tokens) + length)
        tokens += pair.tokens[:-1]
        targets += pair.tokens[pair.plan_start :]
    return Row(
        tokens=torch.tensor(tokens, device=device),
        positions=torch.cat([torch.arange(length) for length in lengths]).to(device),
        lengths=lengths,
        scored=torch.tensor(scored, device=device),
        targets=torch.tensor(targets, device=device),
        weights=torch.tensor([weight for pair in pairs for weight in pair.weights], device=device),
    )


def parse_line(line: bytes, place: str) -> tuple[str, str]:
    try:
        match json.loads(line):
            case {"prompt": str(prompt), "plan": str(plan)}:
                return prompt, plan
    except ValueError as error:
        raise ValueError(f"{place}: {error}") from error
    raise ValueError(f'{place}: expected an object with the strings "prompt" and "plan"')


class Dataset:
    """An endless stream of a JSONL file's pairs: in file order first, then reshuffled every epoch."""

    def __init__(self, path: Path, tokenizer: Tokenizer) -> None:
        content = path.read_bytes()
        lines = enumerate(content.splitlines(), 1)
        texts = [parse_line(line, f"{path}:{number}") for number, line in lines if line.strip()]
        if not texts:
            raise ValueError(f"{path} holds no pairs")

        def encode(strings: Sequence[str]) -> list[Encoding]:
            return list(tokenizer.encode_batch(list(strings), add_special_tokens=False))

        self.digest = hashlib.sha256(content).hexdigest()
        self.vocabulary = {END}.union(*(digit.ids for digit in encode("0123456789")))
        self.pairs: list[Pair] = []
        for start in range(0, len(texts), ENCODE_BATCH):
            prompts, plans = zip(*texts[start : start + ENCODE_BATCH], strict=True)
            for prompt, plan, text in zip(encode(prompts), encode(plans), plans, strict=True):
                self.pairs.append(make_pair(prompt.ids, plan.ids, weigh_tokens(text, plan.offsets)))
                self.vocabulary.update(plan.ids)
        self._epoch, self._order = 0, self.pairs

    def pair_at(self, cursor: int) -> Pair:
        epoch, index = divmod(cursor, len(self.pairs))
        if epoch != self._epoch:
            self._epoch, self._order = epoch, list(self.pairs)
            if epoch > 0:
                random.Random(epoch).shuffle(self._order)
        return self._order[index]

    def take(self, cursor: int, tokens: int) -> list[Pair]:
        """Returns the run of pairs from `cursor` whose length is nearest to `tokens`; at least one."""
        pairs: list[Pair] = []
        while True:
            pair = self.pair_at(cursor + len(pairs))
            if pairs and len(pair.tokens) > 2 * tokens:
                return pairs
            pairs.append(pair)
            tokens -= len(pair.tokens) - 1
