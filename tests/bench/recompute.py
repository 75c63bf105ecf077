"""Times a recompute in FreeCAD beside the native body's: freecadcmd tests/bench/recompute.py

The workbench must be installed. The first length of each example plan is changed.
"""

import statistics
import time
from functools import partial
from pathlib import Path

import FreeCAD
from freecad.planform import convert, feature, parameters
from freecad.planform.client import PlanformError


def median_ms(document, give, value, runs):
    times = []
    for run in range(runs):
        give(f"{value * (1 + (run + 1) / 500):.4f} mm")
        began = time.perf_counter()
        document.recompute()
        times.append(1000 * (time.perf_counter() - began))
    return statistics.median(times)


for path in sorted((Path(__file__).parents[2] / "resources/examples").glob("*.plan")):
    FreeCAD.loadFile(str(path))
    document = FreeCAD.ActiveDocument
    part = document.Objects[0]
    built = feature.build(part)
    first, runs = parameters.list_parameters(built)[0], 1 if path.stem == "perforated" else 9
    ours = median_ms(document, partial(setattr, part, first["name"]), first["value"], runs)
    try:
        _, sheet = convert.add_body(document, feature.client.begin("convert", plan=built["text"]).result())
        native = median_ms(
            document, lambda text, sheet=sheet: sheet.set("B1", f"={text}"), first["value"], runs
        )
        print(
            f"{path.name}: {ours:.1f} ms against {native:.1f} ms, {native / ours:.1f} times as fast",
            flush=True,
        )
    except PlanformError as error:
        print(f"{path.name}: {ours:.1f} ms; {error}", flush=True)
