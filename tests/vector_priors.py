"""Measures how far DeepCAD's parameters can be guessed from their frequencies alone, before and after
RealCAD's revision.

FOLDER holds the designs as ID.json. Each is guessed from the others' frequencies.
"""

import argparse
import json
import subprocess
from collections import Counter, defaultdict
from pathlib import Path

PLANFORM = Path(__file__).parents[1] / "build/planform"
FORMS = {"Original": [], "Revised": ["--revised"]}
MOST_ROWS = 60
TOLERANCE = 3
ZERO = 128
LINE, ARC, CIRCLE, EXTRUDE = 0, 1, 2, 5
PLACE = (9, 10, 11)
CHOICES = (4, 15, 16)
GROUPS = {
    "Line": (LINE, (1, 2)),
    "Arc": (ARC, (1, 2, 3, 4)),
    "Circle": (CIRCLE, (1, 2, 5)),
    "Rotation": (EXTRUDE, (6, 7, 8)),
    "Translation": (EXTRUDE, PLACE),
    "Extrusion": (EXTRUDE, (13, 14, 15, 16)),
}
PAPER = {"Line": "16.8 to 3.1", "Circle": "26.1 to 6.4", "Translation": "7.2 to 1.6"}


def count(rows, revised):
    """The design's values by command and field, without the revised first unit's place."""
    counts = defaultdict(Counter)
    first = next(row for row in rows if row[0] == EXTRUDE)
    for row in rows:
        for field, value in enumerate(row[1:], 1):
            if value >= 0 and not (revised and row is first and field in PLACE):
                counts[row[0], field][value] += 1
    return counts


def load(folder):
    """For each form, the counts of the designs that fit both."""
    forms = {name: [] for name in FORMS}
    paths = sorted(folder.glob("*.json"))
    for path in paths:
        runs = [
            subprocess.run([PLANFORM, "vectors", path, *options], capture_output=True, text=True, check=False)
            for options in FORMS.values()
        ]
        if any(run.returncode for run in runs) or len(json.loads(runs[0].stdout)) > MOST_ROWS:
            continue
        for name, run in zip(FORMS, runs, strict=True):
            forms[name].append(count(json.loads(run.stdout), name == "Revised"))
    if len(forms["Revised"]) < 2:
        raise SystemExit(f"{folder} needs at least two designs that fit both forms")
    print(
        f"{len(forms['Revised'])} of {len(paths)} designs are square to the axes and fit {MOST_ROWS} rows\n"
    )
    return forms


def pool(designs, commands, fields):
    return sum((own[c, field] for own in designs for c in commands for field in fields), Counter())


def histograms(designs):
    curves = (LINE, ARC, CIRCLE)
    return {
        "x": pool(designs, curves, [1]),
        "y": pool(designs, curves, [2]),
        "r": pool(designs, [CIRCLE], [5]),
    }


def share(counts, values):
    return 100 * sum(counts[value] for value in values) / max(counts.total(), 1)


def print_shares(forms):
    print("| Form | x and y at 128, 176 or 223 | r at 47 or 48 | Commonest x | y | r |\n" + "|---" * 6 + "|")
    for name, designs in forms.items():
        x, y, r = histograms(designs).values()
        tops = [", ".join(f"{v}: {share(c, [v]):.1f}" for v, _ in c.most_common(2)) for c in (x, y, r)]
        print(
            f"| {name} | {share(x + y, (128, 176, 223)):.1f} | {share(r, (47, 48)):.1f} |",
            " | ".join(tops),
            "|",
        )
    print("| The paper's original | 61.6 | 55.9 | | | |")
    print("| The paper's revised | | | at most 3.5 | at most 3.5 | 14.6 |\n")


def baseline(designs, command, fields, guess, tolerance, ignored=None):
    """The percentage that is right, when `guess` turns the other designs' counts into a guess's."""
    right = total = 0
    for field in fields:
        everything = pool(designs, [command], [field])
        del everything[ignored]
        reach = 1 if field in CHOICES else tolerance
        for design in designs:
            own = design[command, field] & everything
            guesses = guess(everything - own)
            right += sum(n * share(guesses, range(v - reach + 1, v + reach)) for v, n in own.items())
            total += own.total()
    return right / max(total, 1)


def print_baselines(forms):
    ways = {
        "Commonest": (lambda counts: Counter(dict(counts.most_common(1))), TOLERANCE),
        "Drawn": (Counter, TOLERANCE),
        "Drawn, exact": (Counter, 1),
        "Drawn, exact, without 128": (Counter, 1, ZERO),
    }
    print("| Group |", " | ".join(ways), "| The paper |\n" + "|---" * (len(ways) + 2) + "|")
    for name, group in GROUPS.items():
        cells = [
            " to ".join(f"{baseline(d, *group, *way):.1f}" for d in forms.values()) for way in ways.values()
        ]
        print(f"| {name} |", " | ".join(cells), f"| {PAPER.get(name, '')} |")


def draw_panel(title, counts, left, foot):
    """A value is a pixel wide, and a percent is 3 high."""
    bars = "".join(f"M{value} 0v-{3 * share(counts, [value]):.1f}" for value in sorted(counts))
    ticks = [f'<text x="{v}" y="14" text-anchor="middle">{v}</text>' for v in (0, 64, 128, 192, 255)]
    ticks += [f'<text x="-6" y="{4 - 3 * p}" text-anchor="end">{p}%</text>' for p in (0, 25, 50)]
    return (
        f'<g transform="translate({left} {foot})"><text y="-160" font-weight="bold">{title}</text>'
        f'<path d="M0 0h256M0 -75h256M0 -150h256" stroke="#ddd"/>'
        f'<path d="{bars}" stroke="#1c71d8" stroke-width="1.5"/>{"".join(ticks)}</g>\n'
    )


def draw(forms):
    panels = [
        draw_panel(f"{name} {parameter}", counts, 44 + 310 * column, 180 + 205 * row)
        for row, (name, designs) in enumerate(forms.items())
        for column, (parameter, counts) in enumerate(histograms(designs).items())
    ]
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="940" height="410" font-family="sans-serif" '
        f'font-size="12">\n<rect width="940" height="410" fill="white"/>\n{"".join(panels)}</svg>\n'
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--figure", type=Path, help="draw the histograms in this SVG file")
    arguments = parser.parse_args()
    loaded = load(arguments.folder)
    print_shares(loaded)
    print_baselines(loaded)
    if arguments.figure:
        arguments.figure.write_text(draw(loaded))
