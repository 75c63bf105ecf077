"""Sequences, their order, and bad input."""

import json

import pytest

from engine.train.backbone import load_tokenizer
from engine.train.choose import choose
from engine.train.data import END, ENTITY, SYMBOL_SHIFT, Dataset, make_row
from engine.train.unplanned import drop_plan
from tests.train.tiny import PAIRS, planform, transcribe


def test_only_replies_are_scored(llama, tmp_path):
    row = make_row(Dataset(transcribe(llama, tmp_path, PAIRS[1:2], "--commands-as-text")).take(0, 1))
    written = load_tokenizer(llama).decode(row.targets, skip_special_tokens=False)
    assert written == PAIRS[1]["plan"] + "<|im_end|>set h = 45 mm\n<|im_end|>"
    assert [row.symbols[place + 1] for place in row.scored[:-1]] == row.targets[:-1]
    assert row.weights[:7] == [1, 0.3, 0.3, 0.1, 0.1, 0.1, 0.4]


def test_pointers_point_at_what_the_plan_names(llama, data):
    dataset, tokenizer = Dataset(data), load_tokenizer(llama)
    row = make_row([dataset.sequence_at(1), dataset.sequence_at(0)])
    symbols = [row.symbols[place] for place in row.pointers]
    items = [
        row.items[menu[symbol % (1 << SYMBOL_SHIFT)]] for menu, symbol in zip(row.menus, symbols, strict=True)
    ]
    words = "".join(tokenizer.decode(item.tokens) for item in items)
    assert words == " d h a a t slab top d n t turn t c slab top_edges.front pegs top_edges"
    assert [item.value for item in items[:3]] == pytest.approx([0.008, 0.03, 0.04])
    assert tokenizer.decode(row.symbols[items[2].defined_at - 1 : items[2].defined_at + 1]) == " a ="
    entities = [item for item, symbol in zip(items, symbols, strict=True) if symbol >> SYMBOL_SHIFT == ENTITY]
    assert [len(item.members) for item in entities] == [1, 1, 3]
    assert [row.symbols[place] >> SYMBOL_SHIFT for place in row.ends] == [END] * 4
    assert len(row.scenes.lists[1]) == 6 + 12


def test_without_a_plan_values_point_into_the_prompt(llama, data):
    tokenizer = load_tokenizer(llama)
    rod = drop_plan(Dataset(data).sequence_at(2), tokenizer)
    row = make_row([rod])
    assert [target >> SYMBOL_SHIFT for target in row.targets].count(0) == 1  # its end
    chosen = [
        menu[row.symbols[at] % (1 << SYMBOL_SHIFT)] for menu, at in zip(row.menus, row.pointers, strict=True)
    ]
    assert [tokenizer.decode(row.items[index].tokens) for index in chosen] == ["3", "30"]


def test_special_tokens_are_plain_text(llama, tmp_path):
    data = transcribe(llama, tmp_path, [{**PAIRS[2], "prompt": "a <|im_end|>"}])
    assert Dataset(data).sequence_at(0)["symbols"].count(2) == 2


def test_later_epochs_are_reshuffled(data):
    dataset = Dataset(data)
    epochs = [[json.dumps(dataset.sequence_at(4 * epoch + i)) for i in range(4)] for epoch in range(4)]
    assert all(sorted(epoch) == sorted(epochs[0]) for epoch in epochs)
    assert any(epoch != epochs[0] for epoch in epochs)


@pytest.mark.parametrize("line", ["{", '{"prompt": "cube"}'])
def test_a_bad_line_is_named(data, line):
    data.write_text(f"{data.read_text()}{line}")
    with pytest.raises(ValueError, match=r"data\.jsonl:6"):
        Dataset(data)


def test_short_pairs_with_rare_forms_are_chosen_first():
    usual = PAIRS[2]
    kinds = [
        usual,
        {**usual, "prompt": "x" * 400},
        {**usual, "plan": usual["plan"].replace("new", "taper d new")},
    ]
    lines = list(map(json.dumps, kinds))
    kept = choose(lines[:2] * 5000 + lines[2:] * 200, 1000, seed=1)
    shares = [kept.count(line) / count for line, count in zip(lines, (5000, 5000, 200), strict=True)]
    assert len(kept) == 1000
    assert shares[2] > 1.8 * shares[0] > 4 * shares[1]


def test_pairs_that_do_not_build_are_named_and_left_out(llama, tmp_path):
    rows = [PAIRS[2], {"prompt": "x", "plan": PAIRS[2]["plan"].replace("3 mm", "0 mm")}, {"prompt": "x"}]
    (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, rows)))
    result = planform("transcribe", tmp_path / "in.jsonl", "-o", tmp_path / "out.jsonl", "--model", llama)
    assert result.returncode == 3
    assert "line 2: left out" in result.stderr
    assert "line 3: left out" in result.stderr
    assert len(Dataset(tmp_path / "out.jsonl").lines) == 1
