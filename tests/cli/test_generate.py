"""planform generate and eval, with the real model."""

import json
from math import pi

import pytest

PLATE = "80 x 50 x 6 mm plate with four 5 mm holes 8 mm in from the corners and 4 mm corner radii"
PLATE_VOLUME = 6 * (4000 - 25 * pi - 16 * (4 - pi))
ROD = "a rod, 10 mm in diameter and 35 mm long"


def write_rows(path, rows):
    """As Notepad would save them."""
    path.write_text("\ufeff" + "\r\n\r\n".join(map(json.dumps, rows)), newline="")


def test_prompt_to_plan_and_step(planform, tmp_path):
    code, report = planform.json("generate", PLATE, "-o", "a.plan", "-o", "a.step")
    assert (code, report["messages"]) == (0, [])
    assert report["volume"] == pytest.approx(PLATE_VOLUME)
    assert f'prompt "{PLATE}"' in (tmp_path / "a.plan").read_text()
    assert planform.json("build", "a.plan")[1]["volume"] == report["volume"]


def test_missing_sizes_are_marked_and_doubted(planform, tmp_path):
    code, report = planform.json("generate", "a coaster", "-o", "a.plan")
    assert (code, report["status"]) == (3, "doubt")
    assert " mm assumed\n" in (tmp_path / "a.plan").read_text()
    assert planform("build", "a.plan").returncode == 3


def test_a_missing_size_is_not_borrowed_in_silence(planform):
    code, report = planform.json("generate", "80 x 50 mm plate with four 5 mm holes 8 mm in from the corners")
    assert code == 3 and "thickness" in report["messages"][0]


def test_a_size_that_is_out_of_reach_is_doubted(planform):
    code, report = planform.json("generate", ROD + ", knurled at 0.8 mm pitch")
    assert (code, report["status"]) == (3, "doubt")


def test_a_step_is_cut_along_an_edge_or_doubted(planform):
    """The model may choose between a step and a window as it names the cut."""
    _, report = planform.json("generate", "80 x 40 x 20 block with a step 10 x 5")
    stepped = [pytest.approx(64000 - 50 * run) for run in (80, 40)]
    assert report["status"] == "doubt" or report["volume"] in stepped


def test_a_choice_between_synonyms_is_no_doubt(planform):
    code, report = planform.json("generate", "a 30 mm cube with a 12 mm hole through the middle")
    assert code == 0 and report["volume"] == pytest.approx(27000 - 30 * 36 * pi)


def test_a_request_out_of_reach_is_declined(planform, tmp_path):
    code, report = planform.json("generate", "a lion", "-o", "a.plan")
    assert (code, report["status"]) == (1, "failed")
    assert "cannot make sculpted" in report["messages"][0]
    assert not (tmp_path / "a.plan").exists()


def test_a_follow_up_changes_only_what_it_asks(planform, tmp_path):
    planform("generate", "60 x 40 x 5 mm plate with a 4 mm hole in the middle", "-o", "a.plan")
    before = (tmp_path / "a.plan").read_text().replace("\nstep", "\n# mine\nstep", 1)
    (tmp_path / "a.plan").write_text(before)
    prompt = "length to 80, and the hole should be 6"
    assert planform("generate", "--from", "a.plan", prompt, "-o", "b.plan").returncode in (0, 3)
    after = (tmp_path / "b.plan").read_text()
    assert f'prompt "{prompt}"' in after
    wanted = before.replace("= 60 mm", "= 80 mm").replace("= 4 mm", "= 6 mm")
    assert after[after.index("# mine") :] == wanted[wanted.index("# mine") :]


def test_a_follow_up_keeps_what_is_estimated(planform, tmp_path):
    plain = (
        'planform 1\nstep plate "Plate"\n  length = 60 mm\n  width = 40 mm\n  thickness = 5 mm\n'
        "  sketch XY\n  rectangle length width\n  extrude thickness new\n"
    )
    (tmp_path / "a.plan").write_text(plain.replace(" mm", " mm estimated"))
    planform("generate", "--from", "a.plan", "make the length 80", "-o", "b.plan")
    after = (tmp_path / "b.plan").read_text()
    assert "  length = 80 mm\n  width = 40 mm estimated\n  thickness = 5 mm estimated\n" in after


def test_a_follow_up_on_a_selection(planform, tmp_path):
    planform("generate", "a block 50 x 30 x 20 mm", "-o", "a.plan")
    step = (tmp_path / "a.plan").read_text().split("\nstep ")[1].split()[0]
    arguments = ["generate", "--from", "a.plan", "a 10 mm square pocket here, 3 mm deep", "--select"]
    report = planform.json(*arguments, f"{step}.front", "-o", "b.plan")[1]
    assert report["volume"] == pytest.approx(30000 - 300)
    assert f"sketch {step}.front" in (tmp_path / "b.plan").read_text()
    code, report = planform.json(*arguments, "nothing.front")
    assert code == 1
    assert "names no face" in report["messages"][0]


def test_batch(planform, tmp_path):
    rows = [{"id": "rod", "prompt": ROD}, {"id": 7, "prompt": " "}, {"id": "long", "prompt": "1 " * 2000}]
    write_rows(tmp_path / "in.jsonl", rows)
    assert planform("generate", "--batch", "in.jsonl", "--out-dir", "out").returncode == 1
    assert {path.name for path in (tmp_path / "out").iterdir()} == {"rod.plan", "rod.step", "report.jsonl"}
    rod, empty, long = map(json.loads, (tmp_path / "out/report.jsonl").read_text().splitlines())
    assert (rod["id"], rod["status"], rod["messages"]) == ("rod", "ok", [])
    assert rod["volume"] == pytest.approx(875 * pi)
    assert (empty["id"], empty["status"]) == ("7", "failed")
    assert "the limit is 1500" in long["messages"][0]


@pytest.mark.parametrize(
    ("second", "message"),
    [({"id": "../b", "prompt": ROD}, "no “/”"), ({"id": "a", "prompt": ROD}, "earlier row"), ({}, "needs")],
)
def test_a_bad_batch_is_refused_before_it_starts(planform, tmp_path, second, message):
    write_rows(tmp_path / "in.jsonl", [{"id": "a", "prompt": ROD}, second])
    result = planform("generate", "--batch", "in.jsonl", "--out-dir", "out")
    assert result.returncode == 1
    assert "line 3" in result.stderr
    assert message in result.stderr
    assert not (tmp_path / "out").exists()


def test_a_missing_model_folder_is_named(planform):
    result = planform("generate", ROD, "--model", "nowhere")
    assert result.returncode == 1
    assert "nowhere" in result.stderr


def test_eval_tells_right_from_wrong(planform, plate, tmp_path):
    planform("build", plate, "-o", "other.step")
    side = (25 / 4 + 35**2 / 12) ** 0.5
    figures = {"volume": 875 * pi, "area": 400 * pi, "gyration": [12.5**0.5, side, side]}
    rows = [
        {"id": "a", "suite": "same", "prompt": ROD, **figures},
        {"id": "b", "suite": "other", "prompt": ROD, "truth": "other.step"},
    ]
    write_rows(tmp_path / "cases.jsonl", rows)
    code, suites = planform.json("eval", "cases.jsonl")
    assert code == 0
    assert [suites[name]["right"] for name in ("all", "same", "other")] == [1, 1, 0]
    assert suites["other"]["ok_wrong"] == 1
