"""planform dataset --pictures: the folder, and whether its labels describe its pictures."""

import base64
import json
import math
from collections import Counter

import numpy as np
import pytest
from PIL import Image, ImageDraw
from test_deepcad import BLOCK, circle, design, extrude

from tests.cli.conftest import Planform

END, VIEW, PRISM, CIRCLE, LOOP, CORNER = range(6)
PARTS = 100
GRID = 127


def draw(planform, name, *options):
    result = planform("dataset", "--pictures", "--out-dir", name, *options)
    assert result.returncode == 0, result.stderr
    folder = planform.folder / name
    return folder, [json.loads(line) for line in (folder / "index.jsonl").read_text().splitlines()]


@pytest.fixture(scope="module")
def album(tmp_path_factory):
    return draw(Planform(tmp_path_factory.mktemp("album")), "a", "--count", PARTS, "--seed", 7)


def mask_of(line):
    return np.unpackbits(np.frombuffer(base64.b64decode(line["mask"]), np.uint8)).reshape(84, 84) > 0


def bounds(mask):
    """Left, top, right and bottom, as shares of the picture."""
    return np.array(Image.fromarray(mask).getbbox()) / len(mask)


def polygon(loop):
    if loop[0][0] == CIRCLE:
        _, x, y, radius = loop[0]
        return [complex(x, y) + radius / 2 * np.exp(1j * t) for t in np.linspace(0, math.tau, 40)]
    points = []
    for before, (_, x, y, sweep) in zip(loop[-1:] + loop, loop, strict=False):
        a, b, turn = complex(*before[1:3]), complex(x, y), 1j * (sweep - 63) * math.pi / 32
        shares = (np.exp(turn * np.linspace(0, 1, 20)) - 1) / (np.exp(turn) - 1) if turn else [1]
        points += [a + (b - a) * share for share in shares]
    return points


def solid(rows):
    """The rows' prisms as voxels, one for each bin."""
    prisms = []
    for row in rows[1:-1]:
        if row[0] == PRISM:
            prisms.append((row, []))
        elif row[0] == CORNER:
            prisms[-1][1][-1].append(row)
        else:
            prisms[-1][1].append([row])
    voxels = np.zeros((GRID,) * 3, bool)
    for (_, kind, low, high), loops in prisms:
        profile = np.zeros((GRID, GRID), bool)
        for loop in loops:
            image = Image.new("1", (4 * GRID, 4 * GRID))
            ImageDraw.Draw(image).polygon([(4 * p.imag + 2, 4 * p.real + 2) for p in polygon(loop)], 1)
            profile ^= np.array(image)[2::4, 2::4]
        np.moveaxis(voxels, kind // 2, 0)[low : high + 1, profile] = kind % 2 == 0
    return voxels


def silhouette(rows, box):
    """What the rows' camera sees of the rows' part, fitted to `box`."""
    a, e, perspective = np.array(rows[0][1:]) * [math.pi / 252, math.atan(0.5**0.5) / 49, 0.5 / 126]
    right = np.array([math.cos(a), math.sin(a), 0])
    toward = np.array([math.sin(a) * math.cos(e), -math.cos(a) * math.cos(e), math.sin(e)])
    points = np.argwhere(solid(rows)) / 126 - 0.5
    seen = (
        points @ np.stack([right, np.cross(right, toward)], 1) / (1 - perspective * points @ toward)[:, None]
    )
    seen -= (seen.min(0) + seen.max(0)) / 2
    seen *= (max(box[2:] - box[:2]) * 84 - 1) / np.ptp(seen, axis=0).max()
    cells = (seen + 42 * (box[:2] + box[2:])).astype(int).clip(0, 83)
    mask = np.zeros((84, 84), bool)
    mask[cells[:, 1], cells[:, 0]] = True
    return mask


def overlap(a, b):
    return (a & b).sum() / (a | b).sum()


def test_each_part_has_two_labelled_pictures(album):
    folder, lines = album
    labelled = [line for line in lines if line["rows"]]
    assert Counter(line["part"] for line in labelled) == {f"7-{n}": 2 for n in range(PARTS)}
    assert 0 < len(lines) - len(labelled) < 0.15 * len(labelled)
    for line in lines:
        assert Image.open(folder / line["image"]).size == (168, 168)
        assert len(line["lanes"]) == len(line["rows"])
    assert {(line["rows"][0][0], line["rows"][-1][0]) for line in labelled} == {(VIEW, END)}
    for domain, share in {"outlined": 0.55, "shaded": 0.1, "photo": 0.35}.items():
        assert np.mean([line["domain"] == domain for line in labelled]) == pytest.approx(share, abs=0.1)


def test_the_part_is_framed_as_the_encoder_sees_it(album):
    boxes = np.array([bounds(mask_of(line)) for line in album[1] if line["rows"] and mask_of(line).any()])
    assert np.median((boxes[:, 2:] - boxes[:, :2]).max(1)) == pytest.approx(1 / 1.1, abs=0.02)
    assert np.median(abs(boxes[:, 2:] + boxes[:, :2] - 1)) < 0.04


def test_the_mask_is_where_the_part_is(album):
    folder, lines = album
    overlaps = []
    for line in lines:
        grey = np.array(Image.open(folder / line["image"]).convert("L").reduce(2))
        if line["rows"] and line["domain"] == "outlined" and grey[0, 0] == grey[-1, -1] == 255:
            overlaps.append(overlap(grey < 200, mask_of(line)))
    assert len(overlaps) > 50
    assert np.median(overlaps) > 0.95


def test_the_rows_describe_the_picture(album):
    lines = [line for line in album[1] if line["rows"] and mask_of(line).mean() > 0.15][:30]
    overlaps = [overlap(silhouette(line["rows"], bounds(mask_of(line))), mask_of(line)) for line in lines]
    assert np.median(overlaps) > 0.93
    assert min(overlaps) > 0.7


def test_a_seed_gives_the_same_files(planform, album):
    folder, lines = draw(planform, "b", "--count", 4, "--seed", 7)
    assert lines == album[1][: len(lines)]
    for line in lines:
        assert (folder / line["image"]).read_bytes() == (album[0] / line["image"]).read_bytes()
    assert draw(planform, "c", "--count", 4, "--seed", 8)[1][0]["mask"] != lines[0]["mask"]


def test_designs_are_drawn_whole_beside_their_step_files(planform):
    designs = planform.folder / "designs"
    designs.mkdir()
    post = extrude([[circle(32, 12, 5)]], 20, origin=(0, 0, 10))
    (designs / "good.json").write_text(json.dumps(design(BLOCK, post)))
    (designs / "broken.json").write_text("{")
    result = planform("dataset", "--pictures", "--from", designs, "--side", 256, "--out-dir", "a")
    assert result.returncode == 0
    assert "skipped broken: the JSON is broken" in result.stderr
    lines = [json.loads(line) for line in (planform.folder / "a/index.jsonl").read_text().splitlines()]
    assert [line["image"] for line in lines] == ["outlined/good.png", "photo/good.png"]
    for line in lines:
        path, box = planform.folder / "a" / line["image"], bounds(mask_of(line))
        assert Image.open(path).size == (256, 256)
        assert path.with_suffix(".step").read_text().startswith("ISO-10303-21")
        assert 0.52 < max(box[2:] - box[:2]) < 0.92
        assert overlap(silhouette(line["rows"], box), mask_of(line)) > 0.85


def test_an_earlier_folder_is_kept(planform, album):
    before = (album[0] / "index.jsonl").read_bytes()
    result = planform("dataset", "--pictures", "--count", 1, "--out-dir", album[0])
    assert result.returncode == 1
    assert "already there" in result.stderr
    assert (album[0] / "index.jsonl").read_bytes() == before


@pytest.mark.parametrize(
    ("options", "status", "cause"),
    [
        ([], 2, "--out-dir"),
        (["--out-dir", "a", "--count", 0], 2, "count"),
        (["--out-dir", "a", "--side", 20], 2, "168 to 1600"),
        (["--out-dir", "a", "--from", "."], 1, "no .json design"),
        (["--out-dir", "a", "--from", "missing"], 1, "missing"),
    ],
)
def test_bad_options_name_their_cause(planform, options, status, cause):
    result = planform("dataset", "--pictures", *options)
    assert (result.returncode, cause in result.stderr) == (status, True)
    assert not (planform.folder / "a").exists()
