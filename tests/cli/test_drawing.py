"""Drawings and pictures, read as a machinist would: by their words, and with a ruler."""

import itertools
import re
import subprocess
from typing import NamedTuple
from xml.etree import ElementTree

import pytest

VISIBLE, HIDDEN, THIN = 0.4, 0.2, 0.15  # line widths in mm


def plan(*steps, header=""):
    """Steps are commands joined by ';'. Numbers are in mm, or end in 'n' for counts or 'd' for degrees."""
    lines, numbers = ["planform 1", header], itertools.count()

    def name(match):
        parameter = f"p{next(numbers)}"
        lines.append(f"{parameter} = {match[1]}{ {'': ' mm', 'n': '', 'd': ' deg'}[match[2]] }")
        return parameter

    for step, commands in zip("abcdefgh", steps, strict=False):
        lines.append(f"step {step}")
        lines += re.sub(r"\b(?!0(?![.\d]))(\d[\d.]*)([nd]?)\b", name, commands).split(";")
    return "\n".join(lines) + "\n"


BLOCK = "sketch XY; rectangle 60 40; extrude 20 new"


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


class Line(NamedTuple):
    width: float
    dashed: bool
    points: list


@pytest.fixture
def draw(planform, tmp_path):
    def export(text, name="part.pdf", *arguments, code=0):
        (tmp_path / "in.plan").write_text(text)
        result = planform("build", "in.plan", "-o", name, *arguments)
        assert result.returncode == code, result.stderr
        return tmp_path / name

    return export


def words(pdf):
    return run("pdftotext", "-raw", pdf, "-")


def callouts(pdf):
    return sorted(re.findall(r"(?:\d+× |CBORE |CSK |EQ SP ON )?Ø[\d.]+(?:,? [×A-Z].*)?", words(pdf)))


def straight_lines(svg):
    lines = []
    for path in ElementTree.parse(svg).iterfind(".//{*}path"):
        style = " ".join(f"{key}:{value}" for key, value in path.items())
        width = re.search(r"stroke-width:([\d.]+)", style)
        if width and "C" not in path.get("d"):
            numbers = [float(number) for number in re.findall(r"-?[\d.]+", path.get("d"))]
            points = list(zip(numbers[::2], numbers[1::2], strict=True))
            lines.append(Line(float(width[1]), "dasharray" in style, points))
    return lines


def spans(lines, width):
    """How far across and how far down each line of that width goes, in mm of paper."""
    ends = [(line.points[0], line.points[-1]) for line in lines if line.width == width]
    return sorted((round(abs(a[0] - b[0]), 1), round(abs(a[1] - b[1]), 1)) for a, b in ends)


def test_plate(draw, plate):
    pdf = draw(plate.read_text(), "lid.pdf")
    text = words(pdf)
    assert callouts(pdf) == ["4× Ø5.5 THRU"]
    assert {"100", "60", "8", "0", "10", "50", "90", "lid", "1:1", "mm"} <= set(text.split())
    assert "hole_diameter clearance(M5) 5.5 mm" in text
    assert "THIRD ANGLE" in text
    assert "Threads" not in text
    assert "CHECK" not in text
    assert "(A4)" in run("pdfinfo", pdf)


def test_views_are_true_to_scale_and_each_hidden_line_is_drawn_once(draw, plate):
    lines = straight_lines(draw(plate.read_text(), "part.svg"))
    assert spans(lines, HIDDEN) == [(0, 8)] * 8
    assert all(line.dashed for line in lines if line.width == HIDDEN)
    outline = spans(lines, VISIBLE)
    assert [outline.count(span) for span in [(100, 0), (60, 0), (0, 8), (90, 0), (0, 50)]] == [2, 2, 4, 2, 2]


def test_third_angle(draw):
    """A pocket in the right side is hidden at the right of the front and top views, and seen in the third."""
    pocket = "sketch a.right; rectangle 12 6; extrude 7 cut"
    lines = straight_lines(draw(plan(BLOCK, pocket), "part.svg"))

    def find(width, span):
        return [line.points[0] for line in lines if spans([line], width) == [span]]

    [in_front], [in_top] = find(HIDDEN, (0, 6)), find(HIDDEN, (0, 12))
    assert in_top[0] == pytest.approx(in_front[0], abs=0.01)
    assert in_top[1] < in_front[1]
    assert in_front[0] - min(x for x, _ in find(VISIBLE, (0, 20))) == pytest.approx(53, abs=0.01)
    assert [x > in_front[0] for x, _ in find(VISIBLE, (0, 6))] == [True, True]


def test_silhouettes_reach_the_tip_of_a_cone(draw):
    lines = straight_lines(draw(plan("sketch XY; cone 60 0 50 new"), "part.svg"))
    assert spans(lines, VISIBLE).count((30, 50)) == 4


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        (["sketch a.top; hole 5 12 pair x 30"], ["2× Ø5 × 12 DEEP"]),
        (["sketch a.bottom; hole 5 12 pointed"], ["Ø5 × 12 DEEP, 118° POINT, FAR SIDE"]),
        (["sketch a.front; hole 5 through counterbore 9 4"], ["CBORE Ø9 × 4 DEEP", "Ø5 THRU"]),
        (["sketch a.top; hole 5 15 counterbore 9 4"], ["CBORE Ø9 × 4 DEEP", "Ø5 × 15 DEEP"]),
        (["sketch a.left; hole 5 through countersink 9 82d"], ["CSK Ø9 × 82°, FAR SIDE", "Ø5 THRU"]),
        (["sketch a.right; hole 5 12 countersink 9 90d"], ["CSK Ø9 × 90°", "Ø5 × 12 DEEP"]),
        (
            ["sketch a.top; hole 5 6", "sketch a.bottom; hole 5 6"],
            ["Ø5 × 6 DEEP", "Ø5 × 6 DEEP, FAR SIDE"],
        ),
        (["sketch a.top; hole 8 through", "sketch a.front; hole 8 through"], ["Ø8 THRU", "Ø8 THRU"]),
        (["shell 2 open a.top", "sketch a.front; hole 5 through_wall"], ["Ø5 THRU ONE WALL"]),
        (["shell 2 open a.top", "sketch a.front; hole 5 through"], ["Ø5 THRU"]),
        (["sketch a.top; hole 10 through", "sketch b.right; keyway standard"], ["Ø10 THRU"]),
        (["sketch a.top; hole 10 through", "sketch b.right; groove 2 1"], ["Ø10 THRU"]),
        # The step is finer than the facets of a mesh.
        (["sketch a.top; hole 9.99 through counterbore 10 5"], ["CBORE Ø10 × 5 DEEP", "Ø9.99 THRU"]),
        (["sketch a.top; hole 10 12", "fillet 1 b.top_edges"], ["Ø10, DEPTH AS MODEL"]),
        (["sketch a.top; hole 10 12", "fillet 1 b.bottom_edges"], ["Ø10, DEPTH AS MODEL"]),
        (["sketch a.top; hole 10 12", "sketch b.right; groove 2 1 flush bottom"], ["Ø10, DEPTH AS MODEL"]),
        (["sketch a.top tilted y 20d; hole 5 through"], ["Ø5 THRU."]),
        # A drill would ruin each of these.
        (["sketch a.top; circle 10 flat 0.5; extrude through cut"], []),
        (["sketch a.top; slot 20 8; extrude through cut"], []),
        (["sketch a.top; circle 20 wall 2; extrude 3 cut"], ["Ø16 OUTSIDE"]),
    ],
)
def test_callouts(draw, steps, expected):
    assert callouts(draw(plan(BLOCK, *steps))) == expected


def test_round_parts(draw, plate):
    pdf = draw(plate.with_name("flange.plan").read_text())
    assert callouts(pdf) == sorted(
        ["8× Ø9 THRU", "EQ SP ON Ø94", "Ø40 THRU", "CSK Ø42 × 90°", "Ø60 OUTSIDE", "Ø120", "Ø120"]
    )


def test_a_square_under_a_boss_of_its_width_is_not_a_diameter(draw):
    pdf = draw(plan("sketch XY; rectangle 40 40; extrude 5 new", "sketch a.top; circle 40; extrude 5 join"))
    assert callouts(pdf) == ["Ø40 OUTSIDE"]


def test_many_holes_are_counted_and_the_outer_ones_located(draw, plate):
    pdf = draw(plate.with_name("perforated.plan").read_text())
    assert callouts(pdf) == ["900× Ø5 THRU"]
    assert {"20", "300", "1:2"} <= set(words(pdf).split())


def test_leaders_do_not_cross(draw):
    places = [(-24, 14), (22, 12), (-20, -13), (3, 2), (24, -15), (-9, 9), (12, -6), (-25, 1)]
    circles = "".join(f"circle {2 + i / 4} at {x} {y};" for i, (x, y) in enumerate(places))
    lines = straight_lines(draw(plan(BLOCK, f"sketch a.top; {circles} extrude through cut"), "part.svg"))
    leaders = [line.points[1:] for line in lines if line.width == THIN and len(line.points) == 3]
    leaders = [(a, b) for a, b in leaders if a[0] > b[0]]
    assert len(leaders) == len(places)

    def parts(line, points):
        (ax, ay), (bx, by) = line
        return len({(bx - ax) * (y - ay) > (by - ay) * (x - ax) for x, y in points}) == 2

    assert not any(parts(a, b) and parts(b, a) for a, b in itertools.combinations(leaders, 2))


def test_inches(draw):
    text = plan("sketch XY; rectangle 101.6 50.8; extrude 9.525 new", "sketch a.top; hole 6.35 3.175")
    pdf = draw(text, "part.pdf", "--unit", "in")
    assert callouts(pdf) == ["Ø0.25 × 0.125 DEEP"]
    assert {"4", "2", "0.375", "inch"} <= set(words(pdf).split())
    assert "101.6 mm 4 in" in words(pdf)


@pytest.mark.parametrize(("size", "scale"), [(0.0125, "5000:1"), (800000, "1:10000")])
def test_extreme_sizes(draw, size, scale):
    text = words(draw(plan(f"sketch XY; rectangle {size} {size}; extrude {size} new")))
    assert text.split().count(str(size)) == 6
    assert scale in text.split()


def test_estimated_sizes_are_marked(draw):
    text = plan(BLOCK)
    assert "ESTIMATED" not in words(draw(text))
    printed = words(draw(text.replace("20 mm", "20 mm estimated")))
    assert "20 mm ESTIMATED" in printed
    assert "Sizes are ESTIMATED from pictures" in printed


def test_doubts_assumptions_and_threads_are_stated_as_plain_text(draw):
    doubt = "<b>Is</b> 5 &amp; 6 right? (\\) %s"
    text = plan(BLOCK, "sketch a.top; hole 5 8", header=f'doubt "{doubt.replace(chr(92), chr(92) * 2)}"')
    text = text.replace("20 mm", "20 mm assumed").replace("5 mm", "tap(M6)")
    printed = words(draw(text, "<i>&.pdf", code=3))
    for expected in ["CHECK BEFORE MAKING", doubt, "20 mm ASSUMED", "Threads are not modelled", "<i>&"]:
        assert expected in printed
    tags = {node.tag.split("}")[1] for node in ElementTree.parse(draw(text, "<i>&.svg", code=3)).iter()}
    assert not tags & {"b", "i"}


def test_a_long_table_is_continued(draw):
    extra = "".join(f"size_{i} = {i + 1} mm\n" for i in range(400))
    text = plan(BLOCK).replace("step a\n", "step a\n" + extra)
    printed = words(draw(text))
    assert re.findall(r"size_(\d+)", printed) == [str(i) for i in range(400)]
    assert "2, A3" in printed
    ElementTree.parse(draw(text, "part.svg"))


@pytest.mark.parametrize("extension", ["pdf", "svg", "png"])
def test_the_same_part_gives_the_same_bytes(planform, plate, tmp_path, extension):
    (tmp_path / "sizes.csv").write_text("length\n120\n100\n")
    table = ["--table", "sizes.csv", "--out-dir", "out", "--format", extension, "--jobs", 1]
    assert planform("build", plate, *table).returncode == 0
    assert planform("build", plate, "-o", f"2.{extension}").returncode == 0
    alone = (tmp_path / f"2.{extension}").read_bytes()
    assert alone == (tmp_path / f"out/2.{extension}").read_bytes()
    assert b"CreationDate" not in alone


def test_png_shows_the_whole_part_upright_on_white(draw, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    png = draw(plan("sketch XY; cone 60 0 90 new"), "part.png")
    assert run("identify", "-format", "%w %h %[opaque]", png).lower() == "1600 1200 true"
    width, height, left, top = map(int, re.findall(r"\d+", run("identify", "-format", "%@", png)))
    assert 0 < left < left + width < 1600
    assert 0 < top < top + 500 < top + height < 1200
    rows = f"%[fx:p{{0,0}}.r] %[fx:p{{700,{top + 20}}}.r] %[fx:p{{700,{top + height - 100}}}.r]"
    corner, beside_tip, base = map(float, run("identify", "-format", rows, png).split())
    assert corner == beside_tip == 1
    assert base < 0.9


def test_only_png_needs_opengl(planform, plate, tmp_path, monkeypatch):
    monkeypatch.setenv("__EGL_VENDOR_LIBRARY_FILENAMES", str(tmp_path / "none.json"))
    result = planform("build", plate, "-o", "part.png")
    assert result.returncode == 1
    assert "a PNG needs OpenGL" in result.stderr
    assert not (tmp_path / "part.png").exists()
    assert planform("build", plate, "-o", "part.pdf").returncode == 0


@pytest.mark.parametrize("program", ["planform", "planform-kernel"])
def test_other_commands_load_no_graphics(plate, program):
    assert not re.search("cairo|pango|epoxy|EGL", run("ldd", plate.parents[2] / "build" / program))
