"""Pointer-CAD v2's protocol: describes real designs in words, generates from those, and scores in place.

FOLDER holds DeepCAD designs as ID.json. Other options go to `planform eval`.
"""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path

PLANFORM = Path(__file__).parents[1] / "build/planform"


def describe(design):
    """A design that cannot be described still counts: its empty prompt fails."""
    result = subprocess.run([PLANFORM, "describe", design], capture_output=True, text=True, check=False)
    return {"id": design.stem, "prompt": result.stdout, "truth": str(design.resolve())}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take every Nth design")
    arguments, others = parser.parse_known_args()
    designs = sorted(arguments.folder.glob("*.json"))[:: arguments.every]
    with tempfile.TemporaryDirectory() as scratch:
        cases = Path(scratch) / "cases.jsonl"
        cases.write_text("".join(json.dumps(describe(design)) + "\n" for design in designs))
        subprocess.run([PLANFORM, "eval", cases, *others], check=True)
