"""Checks planform compare against a plain computation with CadQuery, NumPy and SciPy.

Each plan of tests/prompts/cases.jsonl is the truth for a copy with one length made 10% greater.
"""

import json
import subprocess
import tempfile
from pathlib import Path

import cadquery as cq
import numpy as np
from scipy.spatial import KDTree

ROOT = Path(__file__).parents[1]
SAME = 1e-5  # mm
RANDOM = np.random.default_rng(0)


def planform(*arguments):
    result = subprocess.run([ROOT / "build/planform", *arguments, "--json"], capture_output=True, check=False)
    return json.loads(result.stdout)


def describe(edge):
    """Its type, its length, and its middle followed by its ends."""
    if (edge.startPoint() - edge.endPoint()).Length < SAME:
        return "CLOSED " + edge.geomType(), edge.Length(), np.array([edge.Center().toTuple()] * 3)
    return edge.geomType(), edge.Length(), np.array([p.toTuple() for p in edge.positions([0.5, 0, 1])])


def elements(solid):
    def bounding(face):
        return [describe(e) for e in face.Edges() if len(e.ancestors(solid, "Face").Faces()) > 1]

    edges = bounding(solid)
    ends = np.array([point for edge in edges for point in edge[2][1:]]).reshape(-1, 3)
    vertices = [p for i, p in enumerate(ends) if (np.linalg.norm(ends[:i] - p, axis=1) > SAME).all()]
    return {"vertex": vertices, "edge": edges, "face": [(f.geomType(), bounding(f)) for f in solid.Faces()]}


def count(own, other, tolerance):
    def near(a, b):
        return np.linalg.norm(a - b, axis=-1).max() <= tolerance

    def has(edges, a):
        alike = (b for b in edges if a[0] == b[0] and abs(a[1] - b[1]) <= tolerance)
        return any(near(a[2], b[2]) or near(a[2], b[2][[0, 2, 1]]) for b in alike)

    def has_face(kind, edges):
        return any(kind == k and edges and all(has(theirs, e) for e in edges) for k, theirs in other["face"])

    found = {
        "vertex": [any(near(a, b) for b in other["vertex"]) for a in own["vertex"]],
        "edge": [has(other["edge"], edge) for edge in own["edge"]],
        "face": [has_face(*face) for face in own["face"]],
    }
    return {name: (int(sum(flags)), len(flags)) for name, flags in found.items()}


def sample(solid):
    box = solid.BoundingBox()
    points, triangles = solid.copy().tessellate(box.DiagonalLength * 1e-3)
    a, b, c = np.array([p.toTuple() for p in points])[np.array(triangles)].transpose(1, 0, 2)
    areas = np.linalg.norm(np.cross(b - a, c - a), axis=1)
    i = RANDOM.choice(len(areas), 2000, p=areas / areas.sum())
    u, v, w = RANDOM.dirichlet([1, 1, 1], 2000).T[:, :, None]
    return (u * a[i] + v * b[i] + w * c[i] - box.center.toTuple()) / max(box.xlen, box.ylen, box.zlen)


def check(part_path, truth_path):
    """Returns whether the counts agree, the error in IoU, and the ratio of the Chamfer distances."""
    ours = planform("compare", part_path, truth_path)["metrics"]
    part, truth = (cq.importers.importStep(str(path)).val() for path in (part_path, truth_path))
    box = truth.BoundingBox()
    tolerance = min(box.xlen, box.ylen, box.zlen) / 1000
    lists = {"part": elements(part), "truth": elements(truth)}
    differences = [
        (side, name, theirs, ours["counts"][name])
        for side, other in (("part", "truth"), ("truth", "part"))
        for name, theirs in count(lists[side], lists[other], tolerance).items()
        if theirs != (ours["counts"][name][f"{side}_matched"], ours["counts"][name][side])
    ]
    both = part.intersect(truth).Volume()
    iou_error = abs(ours["iou"] - both / (part.Volume() + truth.Volume() - both))
    if differences or iou_error > 1e-3:
        print(truth_path.stem, f"IoU is off by {iou_error:.1g}", *differences)
    a, b = sample(part), sample(truth)
    chamfer = 1000 * sum((KDTree(p).query(q)[0] ** 2).mean() for p, q in ((a, b), (b, a)))
    return not differences, iou_error, ours["chamfer"] / chamfer


def pairs(folder):
    for line in (ROOT / "tests/prompts/cases.jsonl").read_text().splitlines():
        case = json.loads(line)
        plan, part, truth = (folder / f"{case['id']}{end}" for end in (".plan", "-part.step", ".step"))
        plan.write_text(case["plan"])
        name, value = [row.split(" = ") for row in case["plan"].splitlines() if row.endswith((" mm", " in"))][
            -1
        ]
        changed = planform("build", plan, "--set", f"{name}=({value}) * 1.1", "-o", part)
        if "failed" not in (changed["status"], planform("build", plan, "-o", truth)["status"]):
            yield part, truth


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        agree, iou_errors, ratios = np.array([check(*pair) for pair in pairs(Path(scratch))]).T
    print(f"Vertex, edge and face counts agree on {agree.sum():.0f} of {len(agree)} pairs")
    print(f"IoU is off by {iou_errors.mean():.1g} on average, and {iou_errors.max():.1g} at most")
    print(f"The Chamfer distance is {ratios.mean():.3f} times as large, give or take {ratios.std():.3f}")
