"""planform dataset."""

import json
import re


def test_a_seed_gives_the_same_pairs_and_they_build(planform, tmp_path):
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        assert planform("dataset", "--count", 12, "--seed", seed, "-o", name).returncode == 0
    a, b, c = ((tmp_path / name).read_text() for name in "abc")
    assert a == b != c
    pairs = [json.loads(line) for line in a.splitlines()]
    assert len({pair["prompt"] for pair in pairs}) == 12
    for pair in pairs:
        if pair["plan"].startswith("decline "):
            continue
        (tmp_path / "pair.plan").write_text("planform 1\n" + pair["plan"])
        assert planform("build", "pair.plan").returncode == 0


def test_there_are_enough_free_wordings(recipes):
    lines = [line for path in recipes.glob("free/*.txt") for line in path.read_text().splitlines()]
    assert len({line for line in lines if line.startswith("say ")}) >= 1500


def test_check_reports_a_wording_that_leaves_out_a_size(planform, tmp_path):
    (tmp_path / "mine.txt").write_text(
        'part rod\nlet D = 5..9\nlet L = 20..90\nstep rod "Rod"\n  d = {D}\n  l = {L}\n'
        "  sketch XY\n  circle d\n  extrude l new\nsay a {D} x {L} rod\nsay a {D} rod\n"
    )
    result = planform("dataset", "--recipes", ".", "--check", "mine.txt")
    assert result.returncode == 1
    assert "wording 2: the wording does not give {L}" in result.stdout


PLATE = """part plate
let L = 40..90
let T = 2..9 or 4
step plate "Plate"
  length = {L}
  thickness = {T}
  sketch XY
  rectangle length length
  extrude thickness new
"""


def rows_of(planform, tmp_path, *options):
    assert planform("dataset", "-o", "rows", *options).returncode == 0
    return [json.loads(line) for line in (tmp_path / "rows").read_text().splitlines()]


def test_a_size_that_is_left_out_takes_its_default(planform, tmp_path):
    (tmp_path / "mine.txt").write_text(PLATE + "units mm\nsay a {L} square\nsay {L} square by {T}\n")
    rows = [
        row
        for row in rows_of(planform, tmp_path, "--recipes", ".", "--count", 20)
        if row["source"] == "plate"
    ]
    assumed = {
        row["prompt"].lower().startswith("a") for row in rows if "thickness = 4 mm assumed" in row["plan"]
    }
    stated = {row["prompt"].lower().startswith("a") for row in rows if "assumed" not in row["plan"]}
    assert (assumed, stated) == ({True}, {False})


def amended(plan, reply):
    for name, value in re.findall(r"^set (\w+) = (.*)", reply, re.M):
        plan, count = re.subn(rf"^  {name} = .*", f"  {name} = {value}", plan, flags=re.M)
        assert count == 1
    for name in re.findall(r"^remove (\w+)", reply, re.M):
        plan, count = re.subn(rf"^step {name} .*\n(  .*\n)*", "", plan, flags=re.M)
        assert count == 1
    return plan + re.sub(r"^(set|remove) .*\n", "", reply, flags=re.M)


def test_follow_ups_change_the_plan_and_it_still_builds(planform, tmp_path):
    rows = rows_of(planform, tmp_path, "--count", 250)
    followed = [row for row in rows if "follow_ups" in row]
    assert 12 <= len(followed) <= 55
    for row in followed[:12]:
        plan = row["plan"]
        for turn in row["follow_ups"]:
            if not turn["reply"].startswith("decline "):
                before, plan = plan, amended(plan, turn["reply"])
                assert plan != before
        (tmp_path / "row.plan").write_text("planform 1\n" + plan)
        assert planform("build", "row.plan").returncode == 0


def test_declines_are_of_the_known_kinds(recipes):
    text = "".join(path.read_text() for path in recipes.rglob("*.txt"))
    assert set(re.findall(r"^decline (\w+)", text, re.M)) == {
        "organic",
        "text",
        "thread",
        "assembly",
        "unclear",
    }
