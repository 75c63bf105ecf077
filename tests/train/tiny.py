"""A few training pairs, and the commands that take them."""

import json
import subprocess
from pathlib import Path

BUILD = Path(__file__).parents[2] / "build"

ROD = 'step rod "Rod"\n  d = {} mm\n  h = 30 mm\n  sketch XY\n  circle d\n  extrude h new\n'
SLAB = """step slab "Slab"
  a = 40 mm
  t = 6 mm
  sketch XY
  rectangle a a
  extrude t new
step pegs "Pegs"
  d = 5 mm
  n = 3
  turn = 15 deg
  sketch slab.top
  circle d bolt_circle n radius t starting -turn
  extrude t join
step bevel "Bevel"
  c = 1 mm
  chamfer c slab.top_edges.front pegs.top_edges
"""
PAIRS = [
    {"prompt": "slab with pegs", "plan": SLAB},
    {
        "prompt": "rod 8 by 30",
        "plan": ROD.format(8),
        "follow_ups": [{"prompt": "45 long", "reply": "set h = 45 mm\n"}],
    },
    {"prompt": "thin rod 3 by 30", "plan": ROD.format(3)},
    {"prompt": "a horse", "plan": "decline organic\n"},
]


def planform(*arguments):
    command = [BUILD / "planform", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def transcribe(llama, folder, pairs, *options):
    (folder / "pairs.jsonl").write_text("\n".join(map(json.dumps, pairs)))
    result = planform(
        "transcribe", folder / "pairs.jsonl", "-o", folder / "data.jsonl", "--model", llama, *options
    )
    assert result.returncode == 0, result.stderr
    return folder / "data.jsonl"


def command(llama, data, run, steps=8):
    fixed = [f"--steps={steps}", "--row-tokens=128", "--device=cpu", "--no-compile"]
    return [f"--model={llama}", f"--data={data}", f"--run={run}", *fixed]
