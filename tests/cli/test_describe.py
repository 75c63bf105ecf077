"""planform describe."""

import json
import random
import re
from math import cos, pi, sin

import pytest
from test_deepcad import BLOCK, XZ, arc, circle, design, extrude, line, polar, polygon, rectangle, tooth

SLANT = ((cos(0.4), 0, sin(0.4)), (0, 1, 0), (-sin(0.4), 0, cos(0.4)))
RING = [circle(*polar(17.123456, 0.2 + i * pi / 3), 1.61803) for i in range(6)]
DESIGNS = {
    "bolt circle": design(extrude([[circle(0, 0, 25.314159), *RING]], 3.3333333, "NewBody")),
    "half disc": design(
        extrude([[[arc(9.87654, 0.3, 0.3 + pi), line(*(polar(r, 0.3) for r in (9.87654, -9.87654)))]]], 4)
    ),
    "teeth": design(extrude([[circle(0, 0, 10)]], 5, "NewBody"), extrude([[tooth(0.2, 0.5)]], 5)),
    "side cut": design(BLOCK, extrude([[circle(13.37421, 5, 2.71828)]], -7.77777, "Cut", axes=XZ)),
    "slanted": design(BLOCK, extrude([[circle(0, 0, 3.14159)]], 9, origin=(20, 10, 6), axes=SLANT)),
}


def freehand(seed):
    """A plate with a flush boss and a pocket, whose sizes are not round."""
    size = random.Random(seed).uniform
    left, right, back, top = size(-30, -5), size(20, 90), size(20, 60), size(0.5, 20)
    pocket = polygon((size(1, 3), size(1, 3)), (size(6, 9), size(1, 3)), (size(2, 8), size(9, 15)))
    return design(
        extrude([[rectangle(left, 0, right, back)]], top, "NewBody"),
        extrude([[rectangle(size(11, 15), size(1, 9), right, back)]], size(1, 30), origin=(0, 0, top)),
        extrude([[pocket]], -size(0.1, 0.9) * top, "Cut", origin=(0, 0, top)),
    )


def numbers(text):
    return set(re.findall(r"(?<![a-z\d.])\d+(?:\.\d+)?", text)) - {"0"}


def test_a_design_is_told_by_its_coordinates(planform, tmp_path):
    boss = extrude([[circle(10, 10, 2.5)]], 4, origin=(0, 0, 10))
    (tmp_path / "in.json").write_text(json.dumps(design(BLOCK, boss)))
    assert planform("describe", "in.json").stdout == (
        "On XY: rectangle (0,0) to (40,20). Extrude 10.\nOn XY: circle Ø5 at (10,10). Add from 10 to 14.\n"
    )


@pytest.mark.parametrize("content", [*DESIGNS.values(), *map(freehand, range(4))], ids=[*DESIGNS, *"0123"])
def test_the_numbers_rebuild_the_design_in_place(planform, tmp_path, content):
    (tmp_path / "in.json").write_text(json.dumps(content))
    code, told = planform.json("describe", "in.json")
    assert code == 0
    assert numbers(told["prompt"]) == numbers(told["plan"])
    (tmp_path / "told.plan").write_text("planform 1\n" + told["plan"])
    metrics = planform.json("compare", "told.plan", "in.json")[1]["metrics"]
    assert [metrics["accuracy"][kind] for kind in ("vertex", "edge", "face")] == [100, 100, 100]


def test_generated_designs_copy_their_numbers_and_describe_alike(planform, tmp_path):
    assert planform("dataset", "--designs", "--count", 10, "-o", "rows").returncode == 0
    for row in map(json.loads, (tmp_path / "rows").read_text().splitlines()):
        assert numbers(row["prompt"]) == numbers(row["plan"])
        (tmp_path / "row.plan").write_text("planform 1\n" + row["plan"])
        assert planform("describe", "row.plan").returncode == 0


def test_other_operations_are_refused(planform, plate):
    result = planform("describe", plate)
    assert result.returncode == 1
    assert "can be described" in result.stderr
