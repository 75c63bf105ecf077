"""Times each subcommand, from start to exit, on a usual input and on one ten times its size.

Prints a Markdown table of the medians, in seconds. An argument keeps only the rows that contain it.
"""

import json
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).parents[2]
sys.path.append(str(ROOT / "tests/cli"))
from test_deepcad import circle, design, extrude, rectangle  # noqa: E402

SIZES = (1, 10)
RUNS = 3
PROMPT = "a 120 x 80 x 10 mm plate with a 30 mm boss 15 mm tall and a 12 mm hole through both"
COMMANDS = [
    "build part.plan",
    *(
        f"build part.plan -o out.{kind}"
        for kind in ("step", "stl", "3mf", "glb", "dxf", "pdf", "svg", "png", "json")
    ),
    "build plate.plan --table sizes.csv --out-dir out --format stl",
    "build plate.plan --table sizes.csv --out-dir out --format step",
    "build design.json -o out.plan",
    "vectors design.json --revised",
    "describe design.json",
    "compare part.plan part.step",
    "compare part.plan part.step --align",
    "serve < build.jsonl",
    "serve < convert.jsonl",
    "generate --batch prompts.jsonl --out-dir out",
    "generate --from steps.plan 'make the base 12 thick'",
    "eval cases.jsonl --parts parts",
    "reconstruct view.jpg --size 100",
    "dataset --count {pairs} -o pairs.jsonl",
    "transcribe pairs.jsonl -o out.jsonl",
]


def planform(command, folder):
    started = time.monotonic()
    line = f"{shlex.quote(str(ROOT / 'build/planform'))} {command}"
    done = subprocess.run(line, shell=True, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode in (0, 3), f"{command}: {done.stderr}"
    return time.monotonic() - started


def fixture_plan(count):
    """A plate with `count` stations of four steps: a boss, its ring of holes, a pocket and a fillet."""
    text = (
        f'planform 1\nstep base "Base"\n  length = {40 * count} mm\n  width = 70 mm\n  thickness = 10 mm\n'
        "  sketch XY\n  rectangle length width\n  extrude thickness new\n"
    )
    for i in range(count):
        text += f"""step boss{i} "Boss"
  x{i} = {40 * i - 20 * count + 20} mm
  y{i} = 15 mm
  d{i} = {16 + i % 7} mm
  sketch base.top
  circle d{i} at x{i} y{i}
  extrude thickness join
step ring{i} "Ring of holes"
  hole{i} = 2 mm
  n{i} = 3
  sketch boss{i}.top
  circle hole{i} bolt_circle n{i} thickness
  extrude through cut
step pocket{i} "Pocket"
  r{i} = 3 mm
  sketch base.top
  rectangle d{i} y{i} rounded r{i} at x{i} -y{i}
  extrude r{i} cut
step root{i} "Fillet"
  fillet r{i} boss{i}.start_edges
"""
    return text


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))


def prepare(folder, size):
    part = fixture_plan(3 * size)
    (folder / "part.plan").write_text(part)
    (folder / "steps.plan").write_text(fixture_plan(size))
    (folder / "plate.plan").write_text((ROOT / "resources/examples/plate.plan").read_text())
    (folder / "sizes.csv").write_text("length\n" + "".join(f"{100 + i}\n" for i in range(20 * size)))
    bosses = [extrude([[circle(10 + 20 * i, 10, 3 + i % 5)]], 8 + i % 3) for i in range(4 * size)]
    block = extrude([[rectangle(0, 0, 80 * size, 20)]], 5, "NewBody")
    (folder / "design.json").write_text(json.dumps(design(block, *bosses)))
    for method in ("build", "convert"):
        request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": {"plan": part}}
        write_rows(folder / f"{method}.jsonl", [request])
    write_rows(
        folder / "prompts.jsonl",
        ({"id": f"p{i}", "prompt": PROMPT.replace("120", str(120 + i))} for i in range(size)),
    )
    write_rows(
        folder / "cases.jsonl",
        ({"id": f"p{i}", "prompt": PROMPT, "truth": "plate.step"} for i in range(2 * size)),
    )
    (folder / "parts").mkdir()
    for i in range(2 * size):
        (folder / f"parts/p{i}.plan").write_text((folder / "plate.plan").read_text())
    planform("build part.plan -o part.step", folder)
    planform("build plate.plan -o plate.step -o view.png", folder)
    side = round(2000 * size**0.5)
    Image.open(folder / "view.png").convert("RGB").resize((side, side * 3 // 4)).save(folder / "view.jpg")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        folders = {size: Path(scratch) / str(size) for size in SIZES}
        for size, folder in folders.items():
            folder.mkdir()
            prepare(folder, size)
        print("| `planform` | Usual | Ten times |\n|---|---|---|")
        for command in (command for command in COMMANDS if "".join(sys.argv[1:]) in command):
            medians = (
                statistics.median(planform(command.format(pairs=50 * size), folder) for _ in range(RUNS))
                for size, folder in folders.items()
            )
            print(f"| `{command}` | " + " | ".join(f"{median:.2f}" for median in medians) + " |", flush=True)
