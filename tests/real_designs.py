"""Counts the DeepCAD designs that are exact after JSON to plan to STEP.

FOLDER holds designs/ID.json, and expected.jsonl with each one's id, volume, area, gyration and
tolerance. Any designs in awkward/ have no figures, and are only built.
"""

import argparse
import json
import subprocess
import tempfile
from math import hypot
from pathlib import Path
from statistics import median

PLANFORM = Path(__file__).parents[1] / "build/planform"


def build(source, output):
    command = [PLANFORM, "build", source, "-o", output, "--json"]
    return json.loads(subprocess.run(command, capture_output=True, check=False).stdout)


def convert(design, folder):
    """The STEP file is made from the saved plan, and is read back before it is written."""
    plan = folder / f"{design.stem}.plan"
    result = build(design, plan)
    return result if result["status"] == "failed" else build(plan, plan.with_suffix(".step"))


def misses(result, expected):
    """The figures that are out of tolerance, with their relative errors."""
    pairs = [(name, result[name], expected[name]) for name in ("volume", "area")]
    pairs += [("gyration", *p) for p in zip(result["gyration"], expected["gyration"], strict=True)]
    errors = [(name, ours / theirs - 1) for name, ours, theirs in pairs]
    return [f"{name} {error:+.2g}" for name, error in errors if abs(error) > expected["tolerance"]]


def measure(folder, out_dir):
    rows = [json.loads(line) for line in (folder / "expected.jsonl").read_text().splitlines()]
    exact = doubted = 0
    for row in rows:
        result = convert(folder / "designs" / f"{row['id']}.json", out_dir)
        if result["status"] == "failed":
            print(row["id"], "failed:", *result["messages"])
        elif wrong := misses(result, row):
            print(row["id"], "differs:", ", ".join(wrong), *result["messages"])
        else:
            exact += 1
            doubted += result["status"] == "doubt"
    for design in sorted(folder.glob("awkward/*.json")):
        result = convert(design, out_dir)
        print("awkward", design.stem, result["status"], *result["messages"])
    print(f"{exact} of {len(rows)} are exact; {doubted} of those have a doubt")


def through_vectors(folder, out_dir, options):
    """Vectors hold no lengths, so the volumes are compared at one size."""
    rows = [json.loads(line) for line in (folder / "expected.jsonl").read_text().splitlines()]
    written, errors = 0, []
    for row in rows:
        vectors = out_dir / f"{row['id']}.vectors.json"
        command = [PLANFORM, "vectors", folder / "designs" / f"{row['id']}.json", "-o", vectors, *options]
        if subprocess.run(command, check=False).returncode:
            continue
        written += 1
        result = build(vectors, vectors.with_suffix(".plan"))
        if result["status"] == "failed":
            print(row["id"], "failed:", *result["messages"])
            continue
        scale = hypot(*result["gyration"]) / hypot(*row["gyration"])
        errors.append(abs(result["volume"] / scale**3 / row["volume"] - 1))
    print(f"{written} of {len(rows)} are written and {len(errors)} build again")
    print(f"volume: median error {median(errors):.1%}; {sum(e < 0.1 for e in errors)} within 10%")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--out-dir", type=Path, help="keep the plans and STEP files here")
    parser.add_argument("--vectors", choices=["original", "revised"], help="go through this form instead")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        out_dir = arguments.out_dir or Path(scratch)
        out_dir.mkdir(parents=True, exist_ok=True)
        if arguments.vectors:
            through_vectors(arguments.folder, out_dir, ["--revised"] * (arguments.vectors == "revised"))
        else:
            measure(arguments.folder, out_dir)
