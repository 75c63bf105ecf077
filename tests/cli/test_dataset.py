"""planform dataset."""

import json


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
