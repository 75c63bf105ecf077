"""The ablation with no plan: a reply has commands alone, and its values point into the prompt."""

import re
from bisect import bisect_left, bisect_right
from fractions import Fraction
from itertools import accumulate

from tokenizers import Tokenizer

from .data import COUNT, ENTITY, GIVEN, LENGTH, STEP, SYMBOL_SHIFT, TEXT, Item, Sequence

WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
NUMBER = re.compile(rf"(?:\d+[- ])?\d+/[1-9]\d*|\d*\.\d+|\d+|\b(?:{'|'.join(WORDS)})\b", re.IGNORECASE)
STATED = re.compile(rf" *(?:\w+\(M)?({NUMBER.pattern})\)?(?: mm| cm| in| deg)?\n")
NOTHING = Item([], [0, 0, 0], [], -1, 0, 0, 0.0)


def read_number(text: str) -> float:
    if text.lower() in WORDS:
        return WORDS.index(text.lower()) + 1
    return float(sum(map(Fraction, re.split("[- ]", text))))


def list_numbers(tokens: list[int], pieces: list[str]) -> list[Item]:
    """The prompt's numbers. Equal ones are in one group."""
    ends = list(accumulate(map(len, pieces)))
    items: list[Item] = []
    for order, match in enumerate(NUMBER.finditer("".join(pieces))):
        first, last = bisect_right(ends, match.start()), bisect_left(ends, match.end())
        value = read_number(match[0])
        group = next((item.group for item in items if item.value == value), order)
        items.append(Item(tokens[first : last + 1], [0, 0, 0], [], last, group, order, value))
    return items


def point_at_prompt(numbers: list[Item], definition: str, label: int) -> tuple[list[Item], int]:
    """Returns the menu, and the choice. It ends with two equal items for a value that the prompt lacks.
    The second is the target, so that pointer can never be scored right."""
    stated = STATED.match(definition)
    wanted = read_number(stated[1]) if stated else None
    menu = [item._replace(value=item.value / (1000 if label == LENGTH else 1)) for item in numbers]
    menu += [NOTHING._replace(group=len(numbers) + n) for n in range(2)]
    return menu, next((item.order for item in numbers if item.value == wanted), len(menu) - 1)


def drop_plan(sequence: Sequence, tokenizer: Tokenizer) -> Sequence:
    symbols, choices = list(sequence["symbols"]), sequence["choices"]
    labels = [symbol >> SYMBOL_SHIFT for symbol in symbols]
    pieces = ["" if symbol >> SYMBOL_SHIFT else tokenizer.decode([symbol]) for symbol in symbols]
    start = len(choices) - len(choices.lstrip(GIVEN))
    numbers = list_numbers(symbols[:start], pieces[:start])
    last = len(symbols) - 1
    kept = [n for n in range(last) if choices[n] == GIVEN or labels[n] != TEXT] + [last]
    pointers = [n for n in kept if COUNT <= labels[n] <= ENTITY]
    menus = []
    for place, old in zip(pointers, sequence["menus"], strict=True):
        label, menu = labels[place], [Item._make(item) for item in old]
        if label < STEP:
            defined_at = menu[symbols[place] - (label << SYMBOL_SHIFT)].defined_at
            menu, chosen = point_at_prompt(numbers, "".join(pieces[defined_at + 1 :]), label)
            symbols[place] = label << SYMBOL_SHIFT | chosen
        elif label < ENTITY:  # Steps have no names.
            menu = [
                item._replace(tokens=[], defined_at=-1) if item.defined_at >= 0 else item for item in menu
            ]
        menus.append(menu)
    return {
        "symbols": [symbols[n] for n in kept],
        "choices": "".join(GIVEN if choices[n] == GIVEN else "g" for n in kept),
        "menus": menus,
        "scenes": [{**scene, "from": bisect_left(kept, scene["from"])} for scene in sequence["scenes"]],
    }
