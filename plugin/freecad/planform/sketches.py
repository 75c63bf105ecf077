"""Native sketches, fully constrained by expressions."""

from collections.abc import Callable
from math import atan2
from typing import Any

import FreeCAD
import Part
import Sketcher

from .client import Json

# Ties a property of an object to one of the program's numbers, if that has an expression.
Bind = Callable[[Any, str, Json], None]
START, END, CENTRE = 1, 2, 3


def vector(numbers: list[Json]) -> Any:
    return FreeCAD.Vector(*(number["value"] for number in numbers))


def make_geometry(curve: Json) -> Any:
    if curve["kind"] == "line":
        return Part.LineSegment(*map(vector, curve["ends"]))
    centre = vector(curve["centre"])
    circle = Part.Circle(centre, FreeCAD.Vector(0, 0, 1), curve["radius"]["value"])
    if curve["kind"] == "circle":
        return circle
    spokes = (vector(end) - centre for end in curve["ends"])
    return Part.ArcOfCircle(circle, *(atan2(spoke.y, spoke.x) for spoke in spokes))


def list_constraints(curves: list[Json]) -> list[tuple[Any, Json | None]]:
    """Each corner is held once: by an arc that ends there, or else by its own coordinates."""
    constraints: list[tuple[Any, Json | None]] = []
    holders: dict[str, tuple[int, int]] = {}

    def hold(point: tuple[int, int], numbers: list[Json], *axes: int) -> None:
        for axis in axes:
            constraints.append((Sketcher.Constraint(f"Distance{'XY'[axis]}", *point, numbers[axis]["value"]), numbers[axis]))

    for index, curve in sorted(enumerate(curves), key=lambda item: item[1]["kind"] == "line"):
        if "centre" in curve:
            hold((index, CENTRE), curve["centre"], 0, 1)
            constraints.append((Sketcher.Constraint("Radius", index, curve["radius"]["value"]), curve["radius"]))
        for end, corner, numbers in zip((START, END), curve.get("corners", ()), curve.get("ends", ()), strict=False):
            if "centre" in curve:  # The end can only slide round, mostly along one axis.
                spoke = vector(numbers) - vector(curve["centre"])
                hold((index, end), numbers, int(abs(spoke.x) > abs(spoke.y)))
            elif corner in holders:
                constraints.append((Sketcher.Constraint("Coincident", index, end, *holders[corner]), None))
            else:
                hold((index, end), numbers, 0, 1)
            holders.setdefault(corner, (index, end))
    return constraints


def place(target: Any, origin: list[Json], rotation: Any, bind: Bind) -> None:
    target.Placement = FreeCAD.Placement(vector(origin), rotation)
    for axis, number in zip("xyz", origin, strict=True):
        bind(target, f".Placement.Base.{axis}", number)


def add_sketch(body: Any, feature: Json, bind: Bind) -> Any:
    sketch = body.newObject("Sketcher::SketchObject", "Sketch")
    x, y = FreeCAD.Vector(*feature["x"]), FreeCAD.Vector(*feature["y"])
    place(sketch, feature["origin"], FreeCAD.Rotation(x, y, x.cross(y), "ZXY"), bind)
    sketch.addGeometry([make_geometry(curve) for curve in feature["curves"]])
    constraints = list_constraints(feature["curves"])
    sketch.addConstraint([constraint for constraint, _ in constraints])
    for index, (_, number) in enumerate(constraints):
        if number:
            bind(sketch, f"Constraints[{index}]", number)
    sketch.Visibility = False
    return sketch
