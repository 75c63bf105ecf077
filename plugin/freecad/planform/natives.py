"""PartDesign's features, from the program's description of each."""

from typing import Any

import FreeCAD
import Part

from .client import Json
from .sketches import Bind, add_sketch, place

ON_IT = 1e-4  # mm


def give(target: Any, name: str, number: Json, bind: Bind) -> None:
    is_count = isinstance(getattr(target, name), int)
    setattr(target, name, round(number["value"]) if is_count else number["value"])
    bind(target, name, number)


def add_sweep(body: Any, feature: Json, bind: Bind) -> Any:
    sketch = add_sketch(body, feature, bind)
    sweep = body.newObject(f"PartDesign::{feature['kind'].title()}", feature["kind"].title())
    sweep.Profile = sketch
    if "angle" in feature:
        sweep.ReferenceAxis = sketch, ["V_Axis"]
        give(sweep, "Angle", feature["angle"], bind)
    else:
        sweep.Reversed = feature["kind"] == "pocket"  # Ours goes along the sketch's normal.
        give(sweep, "Length", feature["length"], bind)
    return sweep


def make_pattern(body: Any, pattern: Json, bind: Bind) -> Any:
    line = body.newObject("PartDesign::Line", "Axis")
    turn = FreeCAD.Rotation(FreeCAD.Vector(0, 0, 1), FreeCAD.Vector(*pattern["axis"]))
    place(line, pattern.get("centre", [{"value": 0}] * 3), turn, bind)
    line.Visibility = False
    kind, link, extent = (
        ("PolarPattern", "Axis", "angle") if "centre" in pattern else ("LinearPattern", "Direction", "length")
    )
    made = body.Document.addObject(f"PartDesign::{kind}", kind)
    setattr(made, link, (line, [""]))
    give(made, extent.title(), pattern[extent], bind)
    give(made, "Occurrences", pattern["count"], bind)
    return made


def add_patterns(body: Any, originals: list[Any], patterns: list[Json], bind: Bind) -> Any:
    made = [make_pattern(body, pattern, bind) for pattern in patterns]
    outer = made[0]
    if len(made) > 1:
        outer = body.Document.addObject("PartDesign::MultiTransform", "Grid")
        outer.Transformations = made
        body.addObjects(made)
    outer.Originals = list(originals)
    body.addObject(outer)
    return outer


def find_edges(shape: Any, places: list[Any]) -> list[str]:
    names = []
    for number, edge in enumerate(shape.Edges, 1):
        box = edge.BoundBox
        box.enlarge(ON_IT)
        if any(box.isInside(at) and edge.distToShape(Part.Vertex(at))[0] < ON_IT for at in places):
            names.append(f"Edge{number}")
    return names


def find_faces(shape: Any, places: list[Any]) -> list[str]:
    """By the middles of their bounds."""
    middles = [face.optimalBoundingBox(False).Center for face in shape.Faces]
    return [
        f"Face{min(range(len(middles)), key=lambda i: middles[i].distanceToPoint(at)) + 1}" for at in places
    ]


def add_dressing(body: Any, feature: Json, bind: Bind) -> Any:
    body.Document.recompute()
    base, kind = body.Tip, feature["kind"]
    find = find_faces if kind == "thickness" else find_edges
    names = find(base.Shape, [FreeCAD.Vector(*at) for at in feature["places"]])
    dressing = body.newObject(f"PartDesign::{kind.title()}", kind.title())
    dressing.Base = base, names
    give(dressing, {"fillet": "Radius", "chamfer": "Size", "thickness": "Value"}[kind], feature["size"], bind)
    if kind == "thickness":
        dressing.Reversed, dressing.Join = feature["inward"], "Intersection"
    return dressing


def add_feature(body: Any, feature: Json, bind: Bind, by_step: dict[str, list[Any]]) -> Any:
    """Returns the body's new tip, and lists it under its step."""
    made = (
        [] if "of" in feature else [(add_sweep if "curves" in feature else add_dressing)(body, feature, bind)]
    )
    if feature.get("patterns"):
        made.append(add_patterns(body, made or by_step[feature["of"]], feature["patterns"], bind))
    for one in made:
        one.Label = feature["sentence"]
        if hasattr(one, "Refine"):  # Like our own solid, it then has one edge where a blend expects one.
            one.Refine = True
    body.Tip = made[-1]
    by_step.setdefault(feature["step"], []).append(body.Tip)
    return body.Tip
