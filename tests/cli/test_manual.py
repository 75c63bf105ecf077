"""Runs the manual's examples as they are printed, and follows its links."""

import math
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from pytest import approx

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
# These install, train or score a whole suite. Other tests do each on a small scale.
LONG_BLOCK = re.compile(r"sudo|micromamba|engine\.train|planform dataset|\./run (test|install)")
RUN = f'#!/bin/sh\n"{ROOT}/build/planform" "$@"\necho $? >> codes\n'


def examples(page):
    blocks = re.findall(r"^```sh\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)
    lines = [line for block in blocks if not LONG_BLOCK.search(block) for line in block.splitlines()]
    return [line for line in lines if not line.startswith("./run eval")]


def run_examples(page, folder):
    """Returns each example's exit code."""
    (folder / "resources").symlink_to(ROOT / "resources")
    (folder / "run").write_text(RUN)
    (folder / "run").chmod(0o755)
    for line in examples(page):
        subprocess.run(["bash", "-ec", line], cwd=folder, check=True)
        for name in re.findall(r" (?:-o|--overlay|--report|--out-dir) (\S+)", line):
            assert (folder / name).stat().st_size, line
    return [int(code) for code in (folder / "codes").read_text().split()]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if examples(page) and page.stem != "tutorial"], ids=lambda page: page.stem
)
def test_examples(planform, plate, page):
    shutil.copy(ROOT / "tests/fuzz/seeds/design/boss.json", planform.folder / "design.json")
    planform("vectors", "design.json", "--revised", "-o", "guess.json")
    planform("build", plate, "-o", "plate.plan", "-o", "mine.plan", "-o", "theirs.step")
    assert set(run_examples(page, planform.folder)) <= {0, 3}


def test_the_tutorial_makes_the_part_in_its_pictures(planform):
    assert run_examples(ROOT / "docs/tutorial.md", planform.folder) == [0, 0, 0, 0, 0, 3]
    height = 10 + 1.125 * 25.4
    turned = math.pi * (45**2 * 10 + 20**2 * (height - 10) - 10**2 * height - 6 * 3.5**2 * 10)
    keyway = (6 * 12.8 - 3 * math.sqrt(91) - 100 * math.asin(0.3)) * height
    fillet = 2 * math.pi * (23 * 9 * (1 - math.pi / 4) - 27 / 6)
    assert planform.json("build", "flange.plan")[1]["volume"] == approx(turned - keyway + fillet)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
