"""planform build on DeepCAD designs. The fixtures are written here in mm, and saved as DeepCAD saves them."""

import json
import re
from itertools import pairwise
from math import atan2, cos, hypot, pi, sin, sqrt

import pytest
from pytest import approx

XY = ((1, 0, 0), (0, 1, 0), (0, 0, 1))
XZ = ((1, 0, 0), (0, 0, 1), (0, -1, 0))


def vector(values, factor=1e-3):
    return {axis: round(value * factor, 8) for axis, value in zip("xyz", [*values, 0], strict=False)}


def line(start, end):
    return {"type": "Line3D", "start_point": vector(start), "end_point": vector(end)}


def polygon(*corners):
    return [line(*ends) for ends in pairwise([*corners, corners[0]])]


def rectangle(x0, y0, x1, y1):
    return polygon((x0, y0), (x1, y0), (x1, y1), (x0, y1))


def circle(x, y, radius):
    return [{"type": "Circle3D", "center_point": vector((x, y)), "radius": round(radius / 1e3, 8)}]


def polar(radius, angle):
    return radius * cos(angle), radius * sin(angle)


def arc(radius, first, last):
    """About the origin. As in real files, the start may be the end that the angles stop at."""
    ends = line(polar(radius, last), polar(radius, first))
    angles = {"start_angle": 0, "end_angle": last - first, "reference_vector": vector(polar(1, first), 1)}
    return {**circle(0, 0, radius)[0], **ends, **angles, "type": "Arc3D"}


def extrude(profiles, distance, mode="Join", origin=(0, 0, 0), axes=XY, sides="OneSide", back=0):
    def extent(value):
        return {"type": "DistanceExtentDefinition", "distance": {"value": value / 1e3}}

    sketch = {
        "type": "Sketch",
        "transform": {"origin": vector(origin)}
        | {f"{name}_axis": vector(axis, 1) for name, axis in zip("xyz", axes, strict=True)},
        "profiles": {
            f"P{i}": {"loops": [{"is_outer": True, "profile_curves": loop} for loop in loops]}
            for i, loops in enumerate(profiles)
        },
    }
    feature = {
        "type": "ExtrudeFeature",
        "operation": f"{mode}FeatureOperation",
        "extent_type": f"{sides}FeatureExtentType",
        "extent_one": extent(distance),
        "extent_two": extent(back),
    }
    return sketch, feature


def design(*extrusions):
    entities = {}
    for n, (sketch, feature) in enumerate(extrusions, 1):
        links = [{"sketch": f"S{n}", "profile": name} for name in sketch["profiles"]]
        entities[f"S{n}"] = {"name": f"Sketch {n}", **sketch}
        entities[f"E{n}"] = {"name": f"Extrude {n}", "profiles": links, **feature}
    return {"entities": entities, "sequence": [{"entity": name} for name in entities]}


BLOCK = extrude([[rectangle(0, 0, 40, 20)]], 10, "NewBody")


@pytest.fixture
def build(planform, tmp_path):
    """Returns the result of building the saved plan to STEP, with the plan's text; or else the failure."""

    def run(content, *options):
        (tmp_path / "in.json").write_text(content if isinstance(content, str) else json.dumps(content))
        code, result = planform.json("build", "in.json", "-o", "out.plan")
        if code == 1:
            assert not (tmp_path / "out.plan").exists()
            return result
        _, result = planform.json("build", "out.plan", "-o", "out.step", *options)
        return {**result, "plan": (tmp_path / "out.plan").read_text()}

    return run


def figures(result):
    assert result["status"] == "ok", result["messages"]
    return result["volume"], result["area"]


def test_a_plate_reads_as_a_designer_would_write_it(build):
    holes = [circle(x, y, 2.5) for x in (-15, 15) for y in (-6, 6)]
    plate = design(extrude([[*holes, rectangle(-20, -10, 20, 10)]], 3.175, "NewBody"))
    result = build(plate, "--set", "base_hole_diameter=4", "--set", "base_length=50")
    assert result["volume"] == approx((1000 - 16 * pi) * 3.175, rel=1e-9)
    assert "base_height = 3.175 mm" in result["plan"]
    assert (
        "minus circle base_hole_diameter pair x base_hole_pitch_x pair y base_hole_pitch_y" in result["plan"]
    )


def test_equal_sizes_in_different_steps_are_one_parameter(build):
    holes = [extrude([[circle(x, 7, 3)]], 10, "Cut") for x in (9, 31)]
    result = build(design(BLOCK, *holes), "--set", "hole_diameter=2", "--set", "base_height=30")
    assert result["volume"] == approx((800 - 2 * pi) * 30)


def test_a_boss_follows_the_face_that_it_stands_on(build):
    boss = extrude([[circle(0, 0, 3)]], 4, origin=(13, 11, 10))
    result = build(design(BLOCK, boss), "--set", "base_height=25")
    assert (result["status"], result["size"][2]) == ("ok", approx(29))


def test_a_bolt_circle_is_found_through_the_rounding(build):
    holes = [circle(*polar(17, i * 2 * pi / 7), 2) for i in range(7)]
    result = build(design(extrude([[circle(0, 0, 25), *holes]], 1)), "--set", "base_hole_count=3")
    assert result["volume"] == approx(pi * (625 - 12))


def test_every_digit_is_kept(build):
    result = build(design(extrude([[rectangle(0, 0, 12.34567, 0.00731)]], 1234.567891)))
    assert result["size"] == approx([12.34567, 0.00731, 1234.567891], rel=1e-12)


@pytest.mark.parametrize(
    ("options", "removed"),
    [
        ({"distance": 2}, 2),
        ({"distance": -7}, 7),
        ({"distance": 3, "sides": "Symmetric"}, 5),
        ({"distance": 1, "sides": "TwoSides", "back": 4}, 5),
        ({"distance": 6, "sides": "TwoSides", "back": 1}, 3),
    ],
)
def test_extents(build, options, removed):
    """The sketch is 2 inside the front face, and faces it."""
    cut = extrude([[rectangle(1, 1, 2, 2)]], mode="Cut", origin=(0, 2, 0), axes=XZ, **options)
    assert build(design(BLOCK, cut))["volume"] == approx(8000 - removed)


@pytest.mark.parametrize("sweep", [0.3, pi - 1e-4, pi, 4, 6.2])
def test_arcs_of_any_sweep_in_any_order(build, sweep):
    start, end = polar(10, 0.7), polar(10, 0.7 + sweep)
    result = build(design(extrude([[[line(start, end), arc(10, 0.7, 0.7 + sweep)]]], 2, axes=XZ)))
    assert result["volume"] == approx(100 * (sweep - sin(sweep)), rel=2e-5)


def tooth(first, last):
    corners = [polar(10, first), polar(13, first), polar(13, last), polar(10, last)]
    return [arc(10, first, last), *(line(*ends) for ends in pairwise(corners))]


@pytest.mark.parametrize("in_one_step", [True, False])
def test_rounding_leaves_no_crack_between_a_circle_and_what_is_on_it(build, in_one_step):
    disc, teeth = [[circle(0, 0, 10)]], [[tooth(i + 0.1, i + 0.5)] for i in range(5)]
    steps = [extrude(disc + teeth, 1)] if in_one_step else [extrude(disc, 1), extrude(teeth, 1)]
    face = 100 * pi + 5 * (169 * sin(0.4) - 40) / 2
    rim = 20 * pi + 5 * (6 + 26 * sin(0.2) - 4)
    assert figures(build(design(*steps))) == approx((face, 2 * face + rim), rel=1e-5)


def test_profiles_that_overlap_are_united(build):
    result = build(design(extrude([[rectangle(0, 0, 10, 10)], [rectangle(5, 5, 15, 15)]], 1)))
    assert figures(result) == approx((175, 410))


def test_intersection(build):
    assert build(design(BLOCK, extrude([[circle(0, 0, 5)]], 4, "Intersect")))["volume"] == approx(25 * pi)


@pytest.mark.parametrize(("mode", "sign"), [("Join", 1), ("Cut", -1)])
def test_a_sketch_on_a_slanted_face_leaves_no_gap_or_skin(build, mode, sign):
    wedge = extrude([[polygon((0, 0), (31, 0), (0, 17))]], 20)
    angle, slope = atan2(31, 17), hypot(31, 17)
    axes = ((-sin(angle), cos(angle), 0), (0, 0, 1), (cos(angle), sin(angle), 0))
    feature = extrude([[circle(0, 0, 2)]], 3 * sign, mode, (31 * 4 / 7, 17 * 3 / 7, 10), axes)
    expected = 31 * 170 + 12 * pi * sign, 31 * 17 + 20 * (48 + slope) + 12 * pi
    assert figures(build(design(wedge, feature))) == approx(expected, rel=1e-6)


def test_steps_on_tilted_planes_meet_each_other(build):
    x, y = (1 / sqrt(2), -1 / sqrt(2), 0), (1 / sqrt(6), 1 / sqrt(6), -2 / sqrt(6))
    z = (1 / sqrt(3),) * 3
    base = extrude([[rectangle(0, 0, 40, 20)]], 10, axes=(x, y, z))
    side = extrude([[rectangle(0, 0, 20, 10)]], 7, origin=[40 * c for c in x], axes=(y, z, x))
    result = build(design(base, side))
    assert figures(result) == approx((9400, 2 * (940 + 470 + 200)), rel=1e-6)
    assert len(set(re.findall(r"tilted . (\w+)", result["plan"]))) <= 3


@pytest.mark.parametrize(
    ("idle", "reason"),
    [
        (BLOCK, "it does not change the part"),
        (extrude([[circle(9, 9, 1)]], 2), "it does not change the part"),
        (extrude([[circle(9, 9, 1)]], -2, "Cut"), "it does not change the part"),
        (extrude([[circle(9, 9, 1)]], 0, "Cut"), "it has no depth"),
        (extrude([], 2), "it has no profile"),
    ],
)
def test_a_feature_that_does_nothing_becomes_a_comment(build, idle, reason):
    result = build(design(BLOCK, idle))
    assert figures(result) == approx((8000, 2800))
    assert f'# "Extrude 2" is left out: {reason}.' in result["plan"]


def test_steps_go_on_after_those_that_are_left_out(build):
    cuts = [extrude([[circle(3 + 3 * i, 9, 1)]], -1 if i % 4 == 1 else 1, "Cut") for i in range(12)]
    assert build(design(BLOCK, *cuts))["volume"] == approx(8000 - 9 * pi)


def test_a_design_may_start_again(build):
    wipe = extrude([[rectangle(-1, -1, 50, 50)]], 10, "Cut")
    assert build(design(BLOCK, wipe, extrude([[circle(0, 0, 2)]], 1)))["volume"] == approx(4 * pi)


def test_a_recorded_size_that_differs_is_a_doubt(build):
    box = {"min_point": vector((0, 0, 0)), "max_point": vector((40, 20, 15))}
    result = build({**design(BLOCK), "properties": {"bounding_box": box}})
    assert result["status"] == "doubt"
    assert "40 x 20 x 15 mm" in result["messages"][0]


def test_names_stay_text(build):
    name = 'Träger "A"\nstep evil \\ #'
    result = build(design((BLOCK[0], {**BLOCK[1], "name": name})))
    assert figures(result) == approx((8000, 2800))
    assert re.findall(r"^step (\w+)", result["plan"], re.MULTILINE) == ["trager_a_step"]


def changed(**members):
    return design((BLOCK[0], {**BLOCK[1], **members}))


REFUSED = {
    "cut short on line 2": '{"entities":\n {',
    "nested past the limit": "[" * 100000,
    "not a DeepCAD design": "[1]",
    "no extrusion that leaves a solid": design(),
    "“Extrude 1”: a profile is open": design(extrude([[rectangle(0, 0, 4, 4)[1:]]], 1)),
    "crosses itself": design(extrude([[polygon((0, 0), (9, 4), (9, 0), (0, 5))]], 1)),
    "“Spline3D” is not supported": design(extrude([[[{"type": "Spline3D"}]]], 1)),
    "“RevolveFeature” is not supported": changed(type="RevolveFeature"),
    "“nowhere” is not in the file": changed(profiles=[{"sketch": "nowhere"}]),
    "“value” is too large": design(extrude([[circle(0, 0, 1)]], 1e300)),
    "“taper_angle”": changed(extent_one={**BLOCK[1]["extent_one"], "taper_angle": {"value": 0.1}}),
    "greater than zero": design(extrude([[circle(0, 0, -1)]], 1)),
    "square to each other": design(extrude([[circle(0, 0, 1)]], 1, axes=[(1, 0, 0)] * 3)),
    "at most 2000 extrusions": {**design(BLOCK), "sequence": [{"entity": "E1"}] * 2001},
    "at most 20000 curves": design(extrude([[circle(0, 0, 1) * 20001]], 1)),
    "over or inside each other": design(extrude([[circle(0, 0, 1) * 5000]], 1)),
    "at most 100000 curves": {
        **design(extrude([[circle(3 * i, 0, 1)] for i in range(1000)], 1)),
        "sequence": [{"entity": "E1"}] * 101,
    },
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_bad_design_is_refused_with_its_cause(build, message):
    result = build(REFUSED[message])
    assert result["status"] == "failed"
    assert message in result["messages"][0]


def test_a_huge_file_is_refused_unread(planform, tmp_path):
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(65 << 20)
    assert "limit of 64 MB" in planform("build", "huge.json").stderr


def test_a_design_is_never_written_over(planform, tmp_path):
    text = "\ufeff" + json.dumps(design(BLOCK), indent=1)
    (tmp_path / "a.JSON").write_text(text, newline="\r\n")
    assert planform("build", "a.JSON", "-o", "./a.JSON").returncode == 2
    assert (tmp_path / "a.JSON").read_text() == text
    assert planform.json("build", "a.JSON")[1]["volume"] == approx(8000)


def test_a_plan_exported_as_json_builds_again(planform, plate):
    _, first = planform.json("build", plate, "-o", "plate.json")
    assert planform.json("build", "plate.json")[1]["volume"] == first["volume"]


def test_a_design_can_be_a_truth(build, planform):
    build(design(BLOCK, extrude([[circle(9, 9, 1)]], 4, "Cut")))
    code, result = planform.json("compare", "out.step", "in.json")
    assert (code, result["metrics"]["accuracy"]["face"], result["metrics"]["counts"]["face"]["truth"]) == (
        0,
        100,
        8,
    )
