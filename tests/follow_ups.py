"""Scores follow-up prompts on the example plans, in place, and requests that should be declined.

A row of prompts/follow-ups.jsonl has a `plan`, a `prompt`, perhaps a `select`, and the part that it
means: values to `set`, a step to `remove`, or the lines of one to `add`. A row with no plan is to be
declined. Options go to `planform generate`.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]


def planform(*arguments):
    command = [ROOT / "build/planform", *arguments, "--json"]
    return json.loads(subprocess.run(command, capture_output=True, check=False).stdout)


def write_truth(case, plan, path):
    text = plan.read_text()
    for name, value in case.get("set", {}).items():
        text = re.sub(rf"(?m)^(  {name} = ).*", rf"\g<1>{value}", text)
    if "remove" in case:
        text = re.sub(rf"step {case['remove']} .*\n(  .*\n)*", "", text)
    path.write_text(text + ("step added\n" + case["add"].replace("; ", "\n") if "add" in case else ""))


def score(case, folder, options):
    """Returns the case's kind, whether it was right, and its status."""
    if "plan" not in case:
        report = planform("generate", case["prompt"], *options)
        return "decline", report["status"] == "failed", report["status"]
    plan, made, truth = ROOT / f"resources/examples/{case['plan']}.plan", folder / "a.plan", folder / "b.plan"
    selection = ["--select", case["select"]] if "select" in case else []
    status = planform("generate", "--from", plan, case["prompt"], *selection, "-o", made, *options)["status"]
    write_truth(case, plan, truth)
    scores = status != "failed" and planform("compare", made, truth)["metrics"]
    right = bool(scores) and scores["accuracy"]["face"] == scores["precision"]["face"] == 100
    return next(kind for kind in ("select", "add", "remove", "set") if kind in case), right, status


if __name__ == "__main__":
    totals, rights, slips = Counter(), Counter(), Counter()
    with tempfile.TemporaryDirectory() as scratch:
        for line in (ROOT / "tests/prompts/follow-ups.jsonl").read_text().splitlines():
            kind, right, status = score(json.loads(line), Path(scratch), sys.argv[1:])
            totals[kind] += 1
            rights[kind] += right
            slips[kind] += not right and status == "ok"
            if not right:
                print(f"{status}, but wrong: {json.loads(line)['prompt']}", file=sys.stderr)
    for kind, total in totals.items():
        print(f"{kind}: {rights[kind]} of {total} right, and {slips[kind]} called ok but wrong")
