"""Reconstructs each picture of a folder, and scores the part against the STEP file of the same name.

A part that could not be made has an IoU of 0. Other options go to `planform reconstruct`.
"""

import argparse
import json
import resource
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

PLANFORM = Path(__file__).parents[1] / "build/planform"
NEAR = 0.9  # the IoU from which a part counts as right


def run(*arguments):
    done = subprocess.run([PLANFORM, *arguments, "--json"], capture_output=True, text=True, check=False)
    return json.loads(done.stdout) if done.stdout else {"status": "failed", "messages": [done.stderr]}


def processor_time():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def score(picture, out, options, second):
    plan = out / f"{picture.stem}.plan"
    options = [*options, second / picture.name] if second else options
    started, worked = time.monotonic(), processor_time()
    row = run("reconstruct", picture, "--size=100", "-o", plan, f"--overlay={out / picture.name}", *options)
    row |= {"id": picture.stem, "seconds": time.monotonic() - started, "work": processor_time() - worked}
    if row["status"] != "failed":
        metrics = run("compare", plan, picture.with_suffix(".step"), "--align").get("metrics", {})
        row |= {"iou": metrics.get("principal_iou", 0), "chamfer": metrics.get("chamfer")}
    return row


def summarise(rows):
    ok = [row for row in rows if row["status"] == "ok"]
    chamfers = [row["chamfer"] for row in rows if row.get("chamfer") is not None]
    print(
        f"{len(rows)} parts: mean IoU {statistics.fmean(row.get('iou', 0) for row in rows):.3f},"
        f" median CD {statistics.median(chamfers):.2f},"
        f" {sum(row['status'] == 'failed' for row in rows)} invalid;"
        f" IoU of {NEAR} or more: {sum(row.get('iou', 0) >= NEAR for row in rows)},"
        f" and {sum(row['iou'] >= NEAR for row in ok)} of the {len(ok)} called ok;"
        f" median {statistics.median(row['seconds'] for row in rows):.1f} s,"
        f" longest {max(row['seconds'] for row in rows):.1f} s,"
        f" {statistics.fmean(row['work'] for row in rows):.1f} s of processor time each"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take every Nth picture")
    parser.add_argument("--second", type=Path, help="a folder with another picture of each part")
    parser.add_argument("--out-dir", type=Path, help="keep the plans, the overlays and report.jsonl")
    arguments, others = parser.parse_known_args()
    pictures = sorted(arguments.folder.glob("*.png"))[:: arguments.every]
    with tempfile.TemporaryDirectory() as scratch:
        out = arguments.out_dir or Path(scratch)
        out.mkdir(parents=True, exist_ok=True)
        rows = [score(picture, out, others, arguments.second) for picture in pictures]
        (out / "report.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    summarise(rows)
