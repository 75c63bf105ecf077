"""Times an edit, from a changed parameter to a solid and its STL file, beside CadQuery.

Run it with a Python that has CadQuery: `python tests/bench/edits.py [PART]...`.
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import peers

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
ROWS = 50
ROUNDS = 3
PEER_SECONDS = 3
EXAMPLES = {
    "plate": ("thickness", 8),
    "flange": ("thickness", 12),
    "enclosure": ("height", 40),
    "heat-sink": ("thickness", 5),
    "perforated": ("thickness", 3),
}
OTHERS = {
    "bracket": ("thickness", 5),
    "pillow": ("thickness", 12),
    "shaft": ("diameter", 20),
    "nut": ("thickness", 8),
    "duct": ("height", 50),
}


def time_planform(plan, parameter, values, folder):
    """Returns the seconds a row, starting the program included, and the first row's volume."""
    table = folder / "sizes.csv"
    table.write_text("\n".join([parameter, *map(str, values)]) + "\n")
    command = [ROOT / "build/planform", "build", plan, "--table", table, "--format", "stl", "--jobs", "1"]
    seconds = []
    for _ in range(ROUNDS):
        with tempfile.TemporaryDirectory(dir=folder) as out:
            start = time.perf_counter()
            subprocess.run([*command, "--out-dir", out], check=True, capture_output=True)
            seconds.append(time.perf_counter() - start)
            first = json.loads(Path(out, "report.jsonl").read_text().splitlines()[0])
    return statistics.median(seconds) / len(values), first["volume"]


def time_cadquery(make, values, folder):
    """The same, with CadQuery loaded already and the solid left unchecked."""
    seconds, solids = [], []
    for value in values:
        start = time.perf_counter()
        solids.append(make(value).val())
        solids[-1].exportStl(str(folder / "peer.stl"), 0.1, 0.3, relative=False)
        seconds.append(time.perf_counter() - start)
        if sum(seconds) > PEER_SECONDS:
            break
    return statistics.median(seconds), solids[0].Volume()


def compare(name, plan, parameter, usual):
    values = [round(usual * (1 + row / (5 * ROWS)), 4) for row in range(ROWS)]
    with tempfile.TemporaryDirectory() as folder:
        own, volume = time_planform(plan, parameter, values, Path(folder))
        peer, peer_volume = time_cadquery(getattr(peers, name.replace("-", "_")), values, Path(folder))
    if abs(volume / peer_volume - 1) > 1e-4:
        sys.exit(f"{name} is not the same part: {volume} mm³ against {peer_volume}")
    print(f"| {name} | {own * 1000:.2f} ms | {peer * 1000:.0f} ms | {peer / own:.1f} |", flush=True)
    return peer / own


def main():
    print("| Part | Planform | CadQuery | Times as fast |\n|---|---|---|---|")
    for parts, folder in ((EXAMPLES, ROOT / "resources/examples"), (OTHERS, HERE / "parts")):
        names = [name for name in parts if name in sys.argv or len(sys.argv) == 1]
        ratios = [compare(name, folder / f"{name}.plan", *parts[name]) for name in names]
        if len(ratios) > 1:
            print(f"| Geometric mean | | | {statistics.geometric_mean(ratios):.1f} |")


if __name__ == "__main__":
    main()
