"""Pictures to parts, with the shipped weights. The window's renderer draws them, which training never saw."""

import json
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps
from pytest import approx

PLANFORM = Path(__file__).parents[2] / "build/planform"
PARTS = {
    "plate": """step plate ""
        length = 80 mm
        width = 50 mm
        thickness = 10 mm
        hole = 8 mm
        inset = 10 mm
        sketch XY
        rectangle length width
        minus circle hole at corners inset inset
        extrude thickness new""",
    "bush": """step flange ""
        outer = 80 mm
        bore = 36 mm
        thickness = 10 mm
        sketch XY
        circle outer
        minus circle bore
        extrude thickness new
        step hub ""
        hub = 52 mm
        height = 8 mm
        sketch flange.top
        circle hub
        minus circle bore
        extrude height join""",
    "angle": """step angle ""
        leg = 40 mm
        wall = 8 mm
        length = 80 mm
        sketch XZ
        angle leg leg wall
        extrude length new""",
}
ORIENTATION = 0x0112


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    """Each part's picture and its measures."""
    folder, parts = tmp_path_factory.mktemp("drawn"), {}
    for name, steps in PARTS.items():
        (folder / f"{name}.plan").write_text(f"planform 1\n{steps}\n")
        command = [PLANFORM, "build", f"{name}.plan", "-o", f"{name}.png", "--json"]
        report = subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout
        parts[name] = (folder / f"{name}.png", json.loads(report))
    return parts


def assert_same_part(result, truth, tolerance=0.03):
    assert result["volume"] == approx(truth["volume"], rel=tolerance)
    assert result["gyration"] == approx(truth["gyration"], rel=tolerance)


@pytest.mark.parametrize("name", PARTS)
def test_a_view_gives_its_part(planform, drawn, name):
    picture, truth = drawn[name]
    code, result = planform.json("reconstruct", picture, "--size", "80", "-o", "part.plan", "-o", "part.step")
    assert (code, result["messages"]) == (0, [])
    assert max(result["size"]) == approx(80)
    assert_same_part(result, truth)
    assert planform.json("compare", "part.plan", "part.step")[1]["right"]


def test_the_plan_has_round_estimated_sizes_that_can_be_set(planform, drawn):
    plan = planform("reconstruct", drawn["plate"][0], "--size", "8 cm").stdout
    sizes = dict(re.findall(r"(\w+) = (\S+) mm estimated\n", plan))
    assert not re.search(r"= \S+ mm\n", plan)
    assert {"80", "50", "10", "8"} <= set(sizes.values())
    (planform.folder / "plate.plan").write_text(plan)
    thickness = next(name for name, value in sizes.items() if value == "10")
    assert 5 in planform.json("build", "plate.plan", "--set", f"{thickness}=5")[1]["size"]


def test_rounded_corners_are_one_radius(planform, plate):
    planform("build", plate, "-o", "plate.png")
    plan = planform("reconstruct", "plate.png", "--size", "100").stdout
    assert re.search(r"rectangle \w+ \w+ rounded", plan)
    assert "corner_radius = 5 mm estimated" in plan


HUBBED = """planform 1
    step base ""
    across = 90 mm
    thickness = 10 mm
    hole = 7 mm
    count = 6
    pitch = 70 mm
    sketch XY
    PROFILE
    extrude thickness new
    step hub ""
    hub = 40 mm
    height = 20 mm
    sketch base.top
    circle hub
    extrude height join
    step bore ""
    bore = 20 mm
    sketch part.top
    circle bore
    extrude through cut
"""


@pytest.mark.parametrize(
    ("profile", "height", "hidden"),
    [
        ("circle across\nminus circle hole bolt_circle count pitch", 20, True),
        ("rectangle across across\nminus circle hole at spacing pitch pitch", 50, True),
        ("rectangle across across\nminus circle hole at spacing pitch pitch", 10, False),
    ],
    ids=["ring", "corners", "all in sight"],
)
def test_a_hole_behind_a_hub_completes_its_pattern(planform, profile, height, hidden):
    (planform.folder / "true.plan").write_text(HUBBED.replace("PROFILE", profile))
    truth = planform.json("build", "true.plan", "--set", f"height={height}", "-o", "view.png")[1]
    result = planform.json("reconstruct", "view.png", "--size", "90", "-o", "part.plan")[1]
    assert result["volume"] == approx(truth["volume"], abs=190)  # half a hole
    assert any("to complete a pattern: 1 " in message for message in result["messages"]) == hidden
    plan = (planform.folder / "part.plan").read_text()
    assert re.search("bolt_circle" if "bolt" in profile else "pair x .* pair y", plan)
    assert not re.search(r"= [a-z]\w*\n", plan), "no size follows another that it happens to equal"


def test_a_pattern_that_is_seen_to_lack_a_hole_is_kept(planform):
    holes = "rectangle across across\nminus circle hole at spacing pitch pitch"
    plug = 'step plug ""\nx = 35 mm\nsketch XY\ncircle hole at x -x\nextrude thickness join\n'
    (planform.folder / "true.plan").write_text(HUBBED.replace("PROFILE", holes) + plug)
    truth = planform.json("build", "true.plan", "--set", "height=10", "-o", "view.png")[1]
    result = planform.json("reconstruct", "view.png", "--size", "90")[1]
    assert result["volume"] == approx(truth["volume"], abs=190)


def test_the_same_picture_gives_the_same_plan(planform, drawn):
    first, second = (planform("reconstruct", drawn["bush"][0], "--size", "80").stdout for _ in range(2))
    assert first.split("\n# ")[:-1] == second.split("\n# ")[:-1] != []


def test_a_second_picture_shows_what_the_first_hides(planform):
    cup = PARTS["plate"].replace("minus circle hole at corners inset inset\n", "") + (
        '\nstep pocket ""\nbore = 30 mm\ndepth = 6 mm\nsketch plate.FACE\ncircle bore\nextrude depth cut\n'
    )
    for face in ("bottom", "top"):
        (planform.folder / "cup.plan").write_text("planform 1\n" + cup.replace("FACE", face))
        truth = planform.json("build", "cup.plan", "-o", f"{face}.png")[1]
    one = planform.json("reconstruct", "bottom.png", "--size", "80")[1]
    both = planform.json("reconstruct", "bottom.png", "top.png", "--size", "80", "--overlay", "fit.png")[1]
    assert one["volume"] == approx(80 * 50 * 10, rel=0.03)
    assert_same_part(both, truth)
    assert both["fit"] > 0.95
    assert Image.open(planform.folder / "fit.png").size == (1280, 640)


def turned_with_a_tag(image, path):
    exif = Image.Exif()
    exif[ORIENTATION] = 6
    image.rotate(90, expand=True).save(path, "JPEG", quality=92, exif=exif)


def of_48_megapixels(image, path):
    ImageOps.pad(image, (8000, 6000), Image.Resampling.BICUBIC, image.getpixel((0, 0))).save(path, "JPEG")


def with_alpha(image, path):
    pixels = np.array(image.convert("RGBA"))
    pixels[(pixels == pixels[:, :1]).all(2)] = (255, 0, 255, 0)
    Image.fromarray(pixels).save(path, "PNG")


def in_sixteen_bit_grey(image, path):
    Image.fromarray(np.array(image.convert("L"), np.uint16) * 257).save(path, "PNG")


def in_cmyk(image, path):
    image.convert("CMYK").save(path, "JPEG", quality=92, progressive=True)


@pytest.mark.parametrize(
    "save", [turned_with_a_tag, of_48_megapixels, with_alpha, in_sixteen_bit_grey, in_cmyk]
)
def test_pictures_as_devices_save_them(planform, drawn, save):
    picture, truth = drawn["angle"]
    save(Image.open(picture).convert("RGB"), planform.folder / "IMG 0001.JPG")
    result = planform.json("reconstruct", "IMG 0001.JPG", "--size", "80")[1]
    assert_same_part(result, truth, 0.05)
    assert result["size"][2] == approx(40, rel=0.05)


def test_a_line_drawing(planform, drawn):
    picture, truth = drawn["plate"]
    Image.open(picture).convert("L").point(lambda grey: 255 * (grey > 65)).save(planform.folder / "lines.png")
    assert_same_part(planform.json("reconstruct", "lines.png", "--size", "80")[1], truth)


def test_chamfers_that_are_left_out_are_a_doubt(planform, plate):
    planform("build", plate.with_name("flange.plan"), "-o", "flange.png")
    code, result = planform.json("reconstruct", "flange.png", "--size", "120")
    assert code == 3
    assert result["volume"] == approx(153643, rel=0.05)


def test_print_is_no_part(planform):
    page = Image.new("RGB", (600, 400), "white")
    ImageDraw.Draw(page).multiline_text(
        (30, 30), "Thank you for your order of ten.\n" * 12, "black", font_size=22
    )
    page.save(planform.folder / "page.png")
    result = planform("reconstruct", "page.png")
    assert result.returncode == 1
    assert "no part was found" in result.stderr


def test_a_photograph_is_a_doubt(planform):
    planform("dataset", "--pictures", "--count", 1, "--seed", 2, "--side", 448, "--out-dir", ".")
    code, result = planform.json("reconstruct", *planform.folder.glob("photo/*.png"), "--size", "80")
    assert code == 3
    assert any("read from a photograph" in message for message in result["messages"])


def test_a_thin_wall_is_a_doubt(planform):
    (planform.folder / "tube.plan").write_text(
        'planform 1\nstep tube ""\nd = 60 mm\nt = 0.8 mm\nsketch XY\ncircle d wall t\nextrude d new\n'
    )
    planform("build", "tube.plan", "-o", "tube.png")
    code, result = planform.json("reconstruct", "tube.png", "--size", "60")
    assert code == 3
    assert any("only a few pixels" in message for message in result["messages"])


def test_no_size_is_a_doubt(planform, drawn):
    code, result = planform.json("reconstruct", drawn["angle"][0])
    assert (code, max(result["size"])) == (3, approx(100))
    assert "No size was given" in result["messages"][0]


def test_a_shape_that_is_not_extruded_is_a_doubt(planform):
    (planform.folder / "horn.plan").write_text(
        'planform 1\nstep horn ""\na = 60 mm\nb = 20 mm\nsketch XY\nrectangle a a\n'
        "section a\npoint\nloft new\n"
        'step ball ""\nd = 40 mm\nsketch XY at b -b b\nsphere d join\n'
    )
    assert planform("build", "horn.plan", "-o", "horn.png").returncode == 0
    code, result = planform.json("reconstruct", "horn.png", "--size", "60", "-o", "part.plan")
    assert code == 3
    assert "fits the pictures poorly" in result["messages"][0]
    assert planform("build", "part.plan").returncode == 3


def test_a_part_that_runs_off_the_picture_is_a_doubt(planform, drawn):
    image = Image.open(drawn["plate"][0])
    image.crop((0, 0, image.width * 2 // 3, image.height)).save(planform.folder / "cut.png")
    code, result = planform.json("reconstruct", "cut.png", "--size", "80")
    assert code == 3
    assert "The part runs off the edge of picture 1." in result["messages"]


@pytest.mark.parametrize(
    "pixels",
    [
        np.full((300, 400, 3), 255),
        np.zeros((300, 400, 4)),
        np.zeros((1, 1, 3)),
        np.random.default_rng(1).normal((150, 130, 100), 6, (300, 400, 3)),
    ],
    ids=["white", "transparent", "dot", "bare table"],
)
def test_a_picture_with_no_part(planform, pixels):
    Image.fromarray(pixels.astype(np.uint8)).save(planform.folder / "empty.png")
    result = planform("reconstruct", "empty.png", "-o", "part.plan")
    assert result.returncode == 1
    assert "empty.png: no part was found" in result.stderr
    assert not (planform.folder / "part.plan").exists()


def test_files_that_are_not_whole_pictures(planform, drawn):
    whole = drawn["plate"][0]
    Image.open(whole).convert("RGB").save(planform.folder / "whole.jpg")
    Image.open(whole).save(planform.folder / "moving.gif")
    (planform.folder / "half.png").write_bytes(whole.read_bytes()[:3000])
    (planform.folder / "half.jpg").write_bytes((planform.folder / "whole.jpg").read_bytes()[:6000])
    (planform.folder / "words.png").write_text("a plate")
    for name in ("half.png", "half.jpg", "words.png", "moving.gif", "missing.png"):
        result = planform("reconstruct", whole, name)
        assert result.returncode == 1
        assert name in result.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "one to 4 pictures"),
        (["a.png"] * 5, "one to 4 pictures"),
        (["a.png", "--size", "-3"], "the size must be a length"),
        (["a.png", "--size", "30 deg"], "the size must be a length"),
        (["a.png", "-o", "./a.png"], "would be lost"),
        (["a.png", "--overlay", "a.png"], "would be lost"),
    ],
)
def test_wrong_usage(planform, arguments, cause):
    (planform.folder / "a.png").write_text("mine")
    result = planform("reconstruct", *arguments)
    assert result.returncode == 2
    assert cause in result.stderr
    assert (planform.folder / "a.png").read_text() == "mine"
