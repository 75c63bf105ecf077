"""Sequences, their order, and bad input."""

from pathlib import Path

import pytest

from engine.train.backbone import load_tokenizer
from engine.train.data import END, Dataset, make_pair, make_row, weigh_tokens


def test_only_the_plan_and_its_end_are_scored() -> None:
    row = make_row([make_pair([5, 6], [7]), make_pair([8], [9])])
    assert row.tokens.tolist() == [1, 5, 6, 2, 7, 1, 8, 2, 9]
    assert row.positions.tolist() == [0, 1, 2, 3, 4, 0, 1, 2, 3]
    assert row.scored.tolist() == [3, 4, 7, 8]
    assert row.targets.tolist() == [7, 2, 9, 2]


def test_names_and_sentences_weigh_less_than_geometry() -> None:
    pieces = ["step", " rod", ' "', "Rod", '"', "\n ", " d", " =", " 5", "\n ", " circle", " d", "\n"]
    starts = [len("".join(pieces[:i])) for i in range(len(pieces))]
    weights = weigh_tokens("".join(pieces), [(start, start + 1) for start in starts])
    assert weights == [1, 0.3, 1, 0.1, 0.1, 1, 0.6, 1, 1, 1, 1, 1, 1]


def test_special_tokens_are_plain_text(llama: str) -> None:
    assert END not in load_tokenizer(llama).encode("a <|im_end|>").ids


def test_later_epochs_are_reshuffled(llama: str, data: Path) -> None:
    dataset = Dataset(data, load_tokenizer(llama))
    stream = dataset.take(0, 1000)
    assert stream[:10] == dataset.pairs != stream[10:20]
    assert all(pair in stream[10:20] for pair in dataset.pairs)


@pytest.mark.parametrize("line", ["{", '{"prompt": "cube"}'])
def test_a_bad_line_is_named(llama: str, data: Path, line: str) -> None:
    data.write_text(f"{data.read_text()}\n{line}")
    with pytest.raises(ValueError, match=r"pairs\.jsonl:11"):
        Dataset(data, load_tokenizer(llama))
