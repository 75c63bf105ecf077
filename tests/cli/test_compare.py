"""planform compare and eval, on solids whose scores can be worked out on paper."""

import base64
import json
import re
from html.parser import HTMLParser
from math import acos, pi, sqrt

import pytest
from pytest import approx


def plan(*steps):
    """Each step is its commands with ; between them, and with lengths in mm for parameters."""
    lines = ["planform 1"]

    def declare(number):
        lines.append(f"p{len(lines)} = {number[0]} mm")
        return f"p{len(lines) - 1}"

    for index, step in enumerate(steps):
        lines.append(f'step s{index} "Step"')
        lines.extend(re.sub(r"(?<= )-?[\d.]+", declare, step).split(";"))
    return "\n".join(lines) + "\n"


def block(length=40, width=20, height=10, at="0 0"):
    return f"sketch XY; rectangle {length} {width} at {at}; extrude {height} new"


def hole(diameter=6, at="10 0"):
    return f"sketch XY; circle {diameter} at {at}; extrude through cut"


@pytest.fixture
def compare(planform, tmp_path):
    def run(part, truth, *options):
        (tmp_path / "part.plan").write_text(plan(*part))
        (tmp_path / "truth.plan").write_text(plan(*truth))
        code, result = planform.json("compare", "part.plan", "truth.plan", *options)
        assert code == 0, result
        return result["metrics"]

    return run


def counts(metrics, side="truth"):
    return {k: (c[f"{side}_matched"], c[side]) for k, c in metrics["counts"].items() if c[side]}


def test_a_circle_is_one_vertex_and_a_seam_is_no_edge(compare):
    metrics = compare([block(), hole()], [block(), hole()])
    totals = {"vertex": 10, "edge": 14, "line": 12, "circle": 2, "face": 7, "plane": 6, "cylinder": 1}
    assert counts(metrics) == counts(metrics, "part") == {k: (n, n) for k, n in totals.items()}
    assert metrics["accuracy"]["arc"] is None
    assert (metrics["chamfer"], metrics["iou"], metrics["tolerance"]) == approx((0, 1, 0.01))


def test_a_wrong_height_keeps_only_the_base(compare):
    metrics = compare([block(height=12)], [block()])
    assert counts(metrics) == {
        "vertex": (4, 8),
        "edge": (4, 12),
        "line": (4, 12),
        "face": (1, 6),
        "plane": (1, 6),
    }
    assert list(metrics["rmr"].values()) == [0, 0, 0, 0, 0, 100]
    assert metrics["iou"] == approx(10 / 12, abs=1e-4)


@pytest.mark.parametrize(("height", "vertices"), [(10.009, 100), (10.011, 50)])
def test_the_tolerance_is_a_thousandth_of_the_shortest_side(compare, height, vertices):
    assert compare([block(height=height)], [block()])["accuracy"]["vertex"] == vertices


def test_an_extra_hole_costs_precision_and_a_missing_one_costs_accuracy(compare):
    extra, missing = compare([block(), hole()], [block()]), compare([block()], [block(), hole()])
    assert extra["accuracy"]["face"] == missing["precision"]["face"] == 100
    assert counts(extra, "part")["face"] == counts(missing)["face"] == (4, 7)
    assert (extra["wrong_faces"], missing["wrong_faces"]) == (0, 3)
    assert (missing["rmr"]["2"], missing["rmr"]["3"]) == (0, 100)
    assert missing["f1"] == approx({"line": 100, "circle": 0, "arc": None, "extrusion": 200 / 3})


def test_a_wrong_diameter_keeps_its_centres(compare):
    found = counts(compare([block(), hole(7)], [block(), hole()]))
    assert (found["vertex"], found["circle"], found["cylinder"]) == ((10, 10), (0, 2), (0, 1))


def test_an_arc_needs_more_than_its_ends(compare):
    def bowed(radius):
        return [f"sketch XY; start 10 0; arc -10 0 {radius}; close; extrude 5 new"]

    found = counts(compare(bowed(12), bowed(15)))
    assert (found["vertex"], found["line"], found["arc"]) == ((4, 4), (4, 4), (0, 2))


def test_a_face_needs_its_type(compare):
    found = counts(compare(["sketch XY; dome 20 new"], ["sketch XY; cone 20 0 10 new"]))
    assert (found["circle"], found["face"]) == ((1, 1), (1, 2))


@pytest.mark.parametrize(("diameter", "faces"), [(20, 100), (21, 0)])
def test_a_sphere_is_known_by_its_surface(compare, diameter, faces):
    metrics = compare([f"sketch XY; sphere {diameter} new"], ["sketch XY; sphere 20 new"])
    assert metrics["accuracy"]["face"] == faces
    assert metrics["iou"] == approx((20 / diameter) ** 3, abs=1e-3)


def test_splits_and_seams_do_not_count(compare):
    halves = "sketch XY; start 0 10; arc 0 -10 10; arc 0 10 10; close; extrude 5 new"
    metrics = compare([halves], ["sketch XY; circle 20; extrude 5 new"])
    expected = {"vertex": 2, "edge": 2, "circle": 2, "face": 3, "plane": 2, "cylinder": 1}
    assert counts(metrics, "part") == {k: (n, n) for k, n in expected.items()}


LENS = 2 * 100 * acos(0.5) - 5 * sqrt(300)


@pytest.mark.parametrize(
    ("part", "truth", "iou"),
    [
        (block(at="10 5"), block(), 450 / 1150),
        (block(at="100 0"), block(), 0),
        (block(2000, 1, 1, "500 0.5"), block(2000, 1, 1), 750 / 3250),
        ("sketch XY; circle 20; extrude 10 new", block(20), pi / 4),
        (
            "sketch XY; circle 20 at 10 0; extrude 10 new",
            "sketch XY; circle 20; extrude 10 new",
            LENS / (200 * pi - LENS),
        ),
    ],
)
def test_iou(compare, part, truth, iou):
    assert compare([part], [truth])["iou"] == approx(iou, abs=1e-3)


def test_chamfer_distance_of_a_square_and_a_strip(compare):
    """Normalised, half of the square is up to 1/4 from the strip: a mean square of 1/96."""
    floors = (1 + 0.5) / (pi * 2000)
    metrics = compare([block(300, 300, 0.001)], [block(100, 50, 0.001)])
    assert metrics["chamfer"] == approx(1000 * (1 / 96 + floors), rel=0.15)


def test_curves_are_paired_by_place_and_compared_by_type(compare):
    def pierced(left, right):
        return [f"sketch XY; rectangle 40 20; minus {left} at -10 0; minus {right} at 10 0; extrude 5 new"]

    swapped = compare(pierced("circle 6", "rectangle 6 6"), pierced("rectangle 6 6", "circle 6"))
    assert swapped["f1"] == {"line": 50, "circle": 0, "arc": None, "extrusion": 100}
    resized = compare(pierced("circle 5", "slot 8 3"), pierced("circle 6", "slot 7 4"))
    assert set(resized["f1"].values()) == {100}


def test_a_mirrored_hole_is_an_extruded_circle(compare):
    drilled = [block(), "sketch s0.top; hole 6 through at 10 0", "mirror s1 YZ"]
    metrics = compare(drilled, [block(), hole(), hole(at="-10 0")])
    assert metrics["f1"] == {"line": 100, "circle": 100, "arc": None, "extrusion": 100}


def test_align_finds_a_turned_and_moved_part(compare):
    turned = [
        "sketch YZ offset 7; rectangle 20 40 at 50 3; extrude 10 new",
        "sketch YZ; circle 6 at 50 -7; extrude through cut",
    ]
    assert compare(turned, [block(), hole()])["accuracy"]["vertex"] == 0
    metrics = compare(turned, [block(), hole()], "--align")
    assert (metrics["wrong_faces"], metrics["iou"]) == approx((0, 1), abs=1e-3)
    assert metrics["rotation"][0] == [0, 0, -1]
    assert metrics["translation"][0] == approx(3)


def test_align_never_mirrors(compare):
    def pocketed(y):
        return [block(), f"sketch XY; circle 4 at 10 {y}; extrude 3 cut"]

    assert compare(pocketed(5), pocketed(-5), "--align")["accuracy"]["circle"] == 0


def test_align_keeps_the_end_that_is_right(compare):
    part = [block(height=12, at="70 0")]
    assert counts(compare(part, [block()], "--align"))["face"] == (1, 6)


def test_align_uses_the_surface_when_nothing_matches(compare):
    metrics = compare([block(11, 21, 41, "90 0")], [block()], "--align")
    assert metrics["iou"] > 0.75


def test_a_step_file_has_no_f1(planform, plate):
    planform("build", plate, "-o", "plate.STP")
    code, result = planform.json("compare", "plate.STP", plate)
    assert (code, result["right"], result["metrics"]["wrong_faces"]) == (0, True, 0)
    assert set(result["metrics"]["f1"].values()) == {None}
    assert re.search(r"cylinder +100.0 +8/8 +100.0 +8/8", planform("compare", "plate.STP", plate).stdout)


@pytest.mark.parametrize(
    ("name", "message"),
    [("a.step", "not a STEP file"), ("a.plan", "line 1"), ("a.json", "JSON"), ("a.stl", "only .plan")],
)
def test_a_bad_file_is_named(planform, plate, tmp_path, name, message):
    (tmp_path / name).write_text("junk")
    for result in (planform("compare", name, plate), planform("compare", plate, name)):
        assert result.returncode == 1
        assert name in result.stderr
        assert message in result.stderr


def write_cases(folder, rows):
    (folder / "cases.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))


@pytest.fixture
def suite(tmp_path):
    """One part that is right, one without its hole, one that does not build and one that is absent."""
    (tmp_path / "parts").mkdir()
    (tmp_path / "truth.plan").write_text(plan(block(), hole()))
    for name, steps in {"a": [block(), hole()], "b": [block()], "c": [block(), hole(at="90 0")]}.items():
        (tmp_path / f"parts/{name}.plan").write_text(plan(*steps))
    suites = {"a": "built", "b": "built", "c": "broken", "d": "broken"}
    rows = [{"id": name, "suite": group, "truth": "truth.plan"} for name, group in suites.items()]
    write_cases(tmp_path, rows)
    return rows


def test_eval_pools_the_cases(planform, suite, tmp_path):
    code, suites = planform.json("eval", "cases.jsonl", "--parts", "parts", "--out-dir", "out")
    assert code == 0
    assert [suites["all"][key] for key in ("cases", "right", "ok", "ok_wrong", "failed")] == [4, 1, 2, 1, 2]
    metrics = suites["all"]["metrics"]
    assert metrics["accuracy"]["face"] == approx(100 * 11 / 28)
    assert metrics["precision"]["face"] == 100
    assert list(metrics["rmr"].values()) == [25, 25, 25, 50, 50, 50]
    assert metrics["iou"] == approx(1 - 9 * pi / 1600, abs=1e-4)
    assert (metrics["invalid"], suites["broken"]["metrics"]["iou"]) == (50, None)
    rows = [json.loads(line) for line in (tmp_path / "out/report.jsonl").read_text().splitlines()]
    assert [(row["id"], row["metrics"]["wrong_faces"]) for row in rows] == [
        *zip("abcd", [0, 3, 7, 7], strict=True)
    ]
    assert "removes nothing" in rows[2]["messages"][0]
    assert (tmp_path / "out/report.html").exists()


def test_eval_takes_each_kind_of_truth(planform, suite, tmp_path):
    gyration = [sqrt(squares / 12) for squares in (500, 1700, 2000)]
    figures = {"volume": 8000, "area": 2800, "gyration": gyration}
    truths = [figures, {"plan": plan(block())}, {"truth": "gone.step", **figures}]
    write_cases(tmp_path, [{"id": i, "part": "parts/b.plan", **truth} for i, truth in enumerate(truths)])
    result = planform("eval", "cases.jsonl")
    assert re.search(r"all +3 +3 +100.0 +3 +0 +0", result.stdout)
    assert re.search(r"all +1 +0.00 +0.00 +1.000 +0.0", result.stdout)
    assert "2 is judged only by its figures" in result.stderr


@pytest.mark.parametrize(
    ("row", "options", "message"),
    [
        ({"truth": "gone.step"}, ["--parts", "parts"], "line 5"),
        ({}, ["--parts", "parts"], "a case needs"),
        ({"truth": "truth.plan"}, [], "needs a “prompt”"),
        ({"truth": "truth.plan"}, ["--parts", "nowhere"], "nowhere"),
        ({"truth": "truth.plan"}, ["--parts", "parts", "--report", "truth.plan"], ".html"),
        ({"truth": "truth.plan"}, ["--parts", "parts", "--report", "no/r.html"], "folder"),
    ],
)
def test_a_bad_suite_is_refused_before_it_starts(planform, suite, tmp_path, row, options, message):
    write_cases(tmp_path, [*suite, {"id": "e", **row}])
    result = planform("eval", "cases.jsonl", *options)
    assert result.returncode == 1
    assert message in result.stderr
    assert "a: right" not in result.stderr


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(path.read_text())

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data


def test_the_report_stands_alone_and_keeps_text_as_text(planform, suite, tmp_path):
    text = '<script>alert("%s")</script> & <b>Ø6'
    write_cases(tmp_path, [{**row, "prompt": text, "suite": text} for row in suite])
    assert planform("eval", "cases.jsonl", "--parts", "parts", "--report", "r.html").returncode == 0
    page = Page(tmp_path / "r.html")
    assert text in page.text
    assert not {"script", "b", "link"} & {tag for tag, _ in page.tags}
    images = [attributes for tag, attributes in page.tags if tag == "img"]
    assert [image["alt"] for image in images] == ["part", "truth", "part", "truth", "truth", "truth"]
    files = [base64.b64decode(image["src"].removeprefix("data:image/png;base64,")) for image in images]
    assert all(file.startswith(b"\x89PNG") for file in files)
    assert files[0] == files[1] == files[4]
    assert len({files[1], files[2], files[3]}) == 3


@pytest.mark.parametrize(
    ("part", "truth", "iou"),
    [
        ("sketch YZ; angle 60 30 6 at 50 7; extrude 90 new", "sketch XY; angle 20 10 2; extrude 30 new", 1),
        (
            "sketch XY; right_triangle 30 20 flipped; extrude 5 new",
            "sketch XZ; right_triangle 30 20; extrude 5 new",
            1,
        ),
        # Equal radii of gyration make the block 1.22 by 0.98 by 0.73 of the cube.
        (block(50, 40, 30), block(7, 7, 7), 0.72 / (1 + 0.72 * sqrt(1.5) - 0.72)),
    ],
)
def test_iou_on_principal_axes(compare, part, truth, iou):
    assert compare([part], [truth], "--align")["principal_iou"] == approx(iou, abs=2e-3)
