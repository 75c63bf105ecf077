"""planform vectors, and planform build on what it writes."""

import json
from math import cos, pi, sin

import pytest
from pytest import approx
from test_deepcad import XZ, arc, circle, design, extrude, line, rectangle

PLATE = extrude([[rectangle(0, 0, 48, 24), circle(12, 12, 6)]], 12, "NewBody")
BOSS = extrude([[circle(36, 12, 6)]], 6, origin=(0, 0, 12))
BACK = ((0, -1, 0), (0, 0, 1), (-1, 0, 0))
UNDER = ((1, 0, 0), (0, -1, 0), (0, 0, -1))
SLANT = ((1, 0, 0), (0, cos(pi / 4), sin(pi / 4)), (0, -sin(pi / 4), cos(pi / 4)))


@pytest.fixture
def vectors(planform, tmp_path):
    def run(content, *options, name="in.json"):
        (tmp_path / name).write_text(json.dumps(content))
        result = planform("vectors", name, *options)
        return json.loads(result.stdout or "null") if result.returncode == 0 else result.stderr

    return run


def used(rows):
    return [[value for value in row if value >= 0] for row in rows]


def test_rows(vectors):
    rows = vectors(design(PLATE, BOSS))
    assert {len(row) for row in rows} == {17}
    assert used(rows) == [
        *([4], [0, 223, 128], [0, 223, 176], [0, 128, 176], [0, 128, 128], [4], [2, 152, 152, 12]),
        [5, 128, 128, 128, 128, 128, 128, 96, 152, 128, 0, 0],
        *([4], [2, 176, 128, 48], [5, 128, 128, 128, 188, 152, 152, 24, 140, 128, 1, 0], [3]),
    ]


def test_revised_rows_share_a_scale_and_start_at_the_first_unit(vectors):
    rows = used(vectors(design(BOSS, PLATE), "--revised"))
    assert rows[1][3] == rows[9][3] == 6
    assert rows[2] == [5, 128, 128, 128, 128, 128, 128, 140, 128, 1, 0]
    assert rows[10] == [5, 128, 128, 128, 68, 104, 104, 152, 128, 0, 0]


SOLIDS = {
    "boss": [PLATE, BOSS],
    "cross hole": [PLATE, extrude([[circle(36, 6, 4)]], -500, "Cut", axes=XZ)],
    "backward": [PLATE, extrude([[rectangle(-20, 2, -4, 10)]], 10, axes=BACK)],
    "underside": [PLATE, extrude([[rectangle(24, -20, 44, -4)]], 10, axes=UNDER)],
    "arcs": [extrude([[[arc(48, 0, 4), line((48 * cos(4), 48 * sin(4)), (48, 0))]]], 20)],
    "both ways": [extrude([[rectangle(-48, -20, 48, 20)]], 30, sides="TwoSides", back=10)],
    "symmetric": [extrude([[circle(0, 0, 20)], [circle(50, 0, 20)]], 48, sides="Symmetric")],
    "longer than the range": [extrude([[circle(0, 0, 30)]], 96, origin=(0, 0, -48))],
}


@pytest.mark.parametrize("form", [[], ["--revised"], ["--revised", "--canonical"]], ids=" ".join)
@pytest.mark.parametrize("name", SOLIDS)
def test_round_trip_keeps_the_solid(planform, vectors, name, form):
    vectors(design(*SOLIDS[name]), *form, "-o", "rows.json")
    before, after = (planform.json("build", file)[1] for file in ("in.json", "rows.json"))
    scale = max(after["size"]) / max(before["size"])
    assert [side / scale for side in after["size"]] == approx(before["size"], abs=max(before["size"]) / 48)
    assert after["volume"] / scale**3 == approx(before["volume"], rel=0.06)


def test_a_step_is_a_millimetre(planform, vectors):
    vectors(design(extrude([[rectangle(0, 0, 8, 8)]], 2)), "-o", "rows.json")
    assert planform.json("build", "rows.json")[1]["size"] == approx([96, 96, 24])


def test_a_slant_fits_only_the_original_form(vectors):
    slanted = design(extrude([[circle(0, 0, 5)]], 5, axes=SLANT))
    assert vectors(slanted)[2][6:9] == [160, 64, 192]
    assert "“Extrude 1” is slanted" in vectors(slanted, "--revised")


def test_accuracy(vectors):
    truth = vectors(design(PLATE, BOSS), "--revised")
    vectors(truth, name="truth.json")
    guess = [row.copy() for row in truth[:8]]
    guess[1][1] += 2
    guess[2][1] += 3
    guess[7][9] += 50
    guess[7][15] = 1
    score = vectors(guess, "--against", "truth.json")
    assert (score["command_accuracy"], score["parameter_accuracy"]) == approx((8 / 11, 16 / 18))
    assert "add --revised" in vectors(design(PLATE), "--against", "truth.json")


def test_canonical_rows_ignore_how_the_part_was_drawn(vectors):
    halves = extrude(
        [[rectangle(0, 0, 30, 24)], [rectangle(30, 0, 48, 24)]], 12, axes=UNDER, origin=(5, 6, 7)
    )
    whole = extrude([[rectangle(0, 0, 48, 24)]], 12, "NewBody")
    rows = vectors(design(halves), "--canonical")
    assert len(rows) == 7
    assert rows == vectors(design(whole), "--canonical")


@pytest.mark.parametrize(
    ("row", "field", "value", "message"),
    [
        (1, 1, 256, "row 2: “x” must be a whole number from 0 to 255"),
        (1, 0, 9, "row 2: expected 17 whole numbers"),
        (0, 0, 0, "row 1: a line or an arc must follow"),
        (2, 0, 2, "row 3: a circle must be a loop by itself"),
        (6, 0, 5, "row 7: an extrusion must follow a curve"),
        (7, 16, 3, "row 8: “u” must be a whole number from 0 to 2"),
        (10, 12, -1, "row 11: “s” must be -1 in every extrusion or in none"),
        (10, 0, 3, "must end with an extrusion"),
    ],
)
def test_bad_rows(planform, vectors, row, field, value, message):
    rows = vectors(design(PLATE, BOSS))
    rows[row][field] = value
    assert message in vectors(rows)
    assert message in planform("build", "in.json").stderr


def test_the_design_is_not_replaced(vectors):
    assert "would replace" in vectors(design(PLATE), "-o", "in.json")
