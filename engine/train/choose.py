"""Keeps the pairs that teach most for their length: short ones, with forms that few others have."""

import argparse
import json
import random
import re
from collections import Counter
from pathlib import Path

# A form in this share of the pairs, or fewer, counts in full; commoner ones count for less.
RARE = 0.02
# What a pair is worth for its wording alone, beside one rare form.
WORDING = 1.0


def list_forms(plan: str) -> set[str]:
    """Each command's name with each of its keywords and selectors."""
    parameters = set(re.findall(r"^  (\w+) =", plan, re.MULTILINE))
    forms = set()
    for name, rest in re.findall(r"^  (?:minus )?(\w+)(?! =)( .*|)$", plan, re.MULTILINE):
        words = (word.split(".", 1)[-1] for word in rest.split() if word.lstrip("-") not in parameters)
        forms |= {f"{name} {word}" for word in ("", *words)}
    return forms


def choose(lines: list[str], count: int, seed: int) -> list[str]:
    """Draws without replacement, and returns the lines shuffled."""
    forms = [list_forms(json.loads(line)["plan"]) for line in lines]
    counts = Counter(form for own in forms for form in own)
    rand = random.Random(seed)

    def luck(index: int) -> float:
        rarity = max((min(1, RARE * len(lines) / counts[form]) for form in forms[index]), default=0)
        return rand.expovariate((WORDING + 2 * rarity) / len(lines[index]))

    kept = sorted(range(len(lines)), key=luck)[:count]
    rand.shuffle(kept)
    return [lines[index] for index in kept]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m engine.train.choose", description=__doc__)
    parser.add_argument("pairs", type=Path)
    parser.add_argument("--count", type=int, required=True)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("-o", "--output", type=Path, required=True)
    options = parser.parse_args()
    rows = [line for line in options.pairs.read_text().split("\n") if line.strip()]
    options.output.write_text("".join(f"{line}\n" for line in choose(rows, options.count, options.seed)))
