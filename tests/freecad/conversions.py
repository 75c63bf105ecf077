"""Converts generated plans to PartDesign bodies: PAIRS=pairs.jsonl freecadcmd tests/freecad/conversions.py

The workbench must be installed. Each body is checked as it is, and with each parameter changed in turn.
"""

import json
import os
from collections import Counter
from pathlib import Path

import FreeCAD
from freecad.planform import client, convert, feature, parameters

tally = Counter()
for number, line in enumerate(Path(os.environ["PAIRS"]).read_text().splitlines(), 1):
    plan = json.loads(line)["plan"]
    if plan.startswith("decline"):
        continue
    part = client.begin("build", plan="planform 1\n" + plan).result()
    document = FreeCAD.newDocument()
    tally["plans"] += 1
    try:
        body, unfollowed = convert.convert(feature.create(document, part))
        inputs = [one["name"] for one in parameters.list_parameters(part) if one["source"] != "derived"]
        tally["right as they are"] += convert.agrees(body, part)
        tally["right after one edit, on average"] += 1 - len(unfollowed) / len(inputs)
        tally["right after any edit"] += not unfollowed
        if unfollowed:
            print(f"line {number} does not follow {', '.join(unfollowed)}")
    except client.PlanformError as error:
        print(f"line {number}: {error}")
    FreeCAD.closeDocument(document.Name)
print(*(f"{name}: {count:.4g}" for name, count in tally.items()), sep="\n", flush=True)
