"""Native sketches, fully constrained by expressions."""

from collections.abc import Callable
from math import atan2
from typing import Any, NamedTuple

import FreeCAD
import Part
import Sketcher

from .client import Json

# Ties a property of an object to one of the program's numbers, if that has an expression.
Bind = Callable[[Any, str, Json], None]
# A constraint, and the number that gives its value.
Held = tuple[Any, Json | None]
PARALLEL = 1e-6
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


class End(NamedTuple):
    point: tuple[int, int]  # as constraints name it
    curve: Json
    numbers: list[Json]

    def spoke(self) -> Any:
        return (vector(self.numbers) - vector(self.curve["centre"])).normalize()

    def slides(self) -> bool:
        """Whether it is on an arc that its centre and radius hold."""
        return "centre" in self.curve and not is_free(self.curve["centre"])


def is_free(numbers: list[Json]) -> bool:
    return any("free" in number for number in numbers)


def hold(point: tuple[int, int], numbers: list[Json], *axes: int) -> list[Held]:
    return [
        (Sketcher.Constraint(f"Distance{'XY'[axis]}", *point, numbers[axis]["value"]), numbers[axis])
        for axis in axes
    ]


def hold_on_arc(end: End) -> list[Held]:
    """One coordinate does: the one that changes faster as it slides, unless that one is free."""
    spoke = end.spoke()
    axis = int(abs(spoke.x) > abs(spoke.y))
    return hold(
        end.point,
        end.numbers,
        1 - axis if is_free([end.numbers[axis]]) and abs(spoke[1 - axis]) < 1 - PARALLEL else axis,
    )


def hold_corner(first: End, second: End) -> list[Held]:
    """If only one end slides, it is the first."""
    meet = Sketcher.Constraint("Coincident", *second.point, *first.point), None
    if not first.slides():
        return [*hold(first.point, first.numbers, 0, 1), meet]
    if second.slides():
        crosses = is_free(first.numbers) and first.spoke().cross(second.spoke()).Length > PARALLEL
        return [meet] if crosses else hold_on_arc(first) + hold_on_arc(second)
    ends = second.curve["ends"]
    touches = (
        "centre" not in second.curve
        and abs(first.spoke().dot((vector(ends[1]) - vector(ends[0])).normalize())) < PARALLEL
    )
    if touches and is_free(first.numbers):
        return [(Sketcher.Constraint("Tangent", *first.point, *second.point), None)]
    return [*hold_on_arc(first), meet]


def list_constraints(curves: list[Json]) -> list[Held]:
    constraints: list[Held] = []
    corners: dict[str, list[End]] = {}
    for index, curve in enumerate(curves):
        if "centre" in curve:
            constraints.append(
                (Sketcher.Constraint("Radius", index, curve["radius"]["value"]), curve["radius"])
            )
            if "ends" not in curve or not is_free(curve["centre"]):
                constraints += hold((index, CENTRE), curve["centre"], 0, 1)
        for end, corner, numbers in zip(
            (START, END), curve.get("corners", ()), curve.get("ends", ()), strict=False
        ):
            corners.setdefault(corner, []).append(End((index, end), curve, numbers))
    for ends in corners.values():
        first, *others = sorted(ends, key=End.slides, reverse=True)
        for other in others:
            constraints += hold_corner(first, other)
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
    if sketch.solve():  # As in a half circle, whose ends already give its radius.
        sketch.autoRemoveRedundants(True)
    sketch.Visibility = False
    return sketch
