"""planform build, and wrong usage of any subcommand."""

import json
from math import pi
from pathlib import Path

import pytest


def test_sets_parameters_and_writes_each_format(planform, plate, tmp_path):
    outputs = ["-o", "a.step", "-o", "a.STL", "-o", "a.plan"]
    code, report = planform.json("build", plate, "--set", "length=95", "--set", "thickness=1/4 in", *outputs)
    assert (code, report["status"]) == (0, "ok")
    assert report["volume"] == pytest.approx(6.35 * (95 * 60 - 25 * (4 - pi) - pi * 5.5**2))
    assert (tmp_path / "a.step").read_text().startswith("ISO-10303-21;")
    assert (tmp_path / "a.STL").stat().st_size % 50 == 84 % 50
    assert "thickness = 1/4 in\n" in (tmp_path / "a.plan").read_text()
    assert planform.json("build", "a.plan")[1]["volume"] == report["volume"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--set", "corner_radius=40"], "line 21, column 3: step corners"),
        (["--set", "girth=3"], "no parameter named “girth”"),
        (["-o", "missing/b.step"], "folder is missing"),
    ],
)
def test_failure_writes_nothing(planform, plate, tmp_path, arguments, message):
    (tmp_path / "a.step").write_text("earlier work")
    result = planform("build", plate, "-o", "a.step", *arguments)
    assert result.returncode == 1
    assert message in result.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier work"]


def test_format_1_plans_keep_their_solids(planform, tmp_path):
    cases = (Path(__file__).parents[1] / "prompts/cases.jsonl").read_text().splitlines()
    assert len(cases) > 100
    for case in map(json.loads, cases):
        (tmp_path / "a.plan").write_text(case["plan"])
        code, report = planform.json("build", "a.plan", "-o", "a.step")
        assert code == 0, case["id"]
        for figure in ("volume", "area", "gyration"):
            assert report[figure] == pytest.approx(case[figure], rel=1e-6), case["id"]


def test_doubt_is_written_with_its_reason(planform, plate, tmp_path):
    (tmp_path / "a.plan").write_text(plate.read_text() + 'doubt "Check the holes."\n')
    result = planform("build", "a.plan", "-o", "a.step")
    assert (result.returncode, result.stderr) == (3, "doubt: Check the holes.\n")
    assert (tmp_path / "a.step").exists()


@pytest.mark.parametrize(
    "arguments",
    [
        ["build"],
        ["build", "a.plan", "-o", "a.obj"],
        ["build", "a.plan", "--set", "length"],
        ["build", "--fast"],
        ["build", "a.plan", "--table", "a.csv"],
        ["build", "a.plan", "--format", "stl"],
        ["build", "a.plan", "--table", "a.csv", "--out-dir", "a", "--format", "obj"],
        ["build", "a.plan", "-o", "a.stl", "--unit", "in"],
        ["build", "a.plan", "-o", "a.step", "--schema", "ap203"],
        ["build", "a.plan", "-o", "a.stl", "--deflection", "0"],
        ["build", "a.plan", "-o", "a.stl", "--angle", "15"],
        ["generate"],
        ["generate", "a", "plate"],
        ["generate", "--batch", "in.jsonl"],
        ["eval"],
        ["dataset"],
        ["biuld"],
    ],
)
def test_wrong_usage(planform, arguments):
    result = planform(*arguments)
    assert result.returncode == 2
    assert "--help" in result.stderr
