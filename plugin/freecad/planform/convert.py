"""Makes a PartDesign body and a spreadsheet of a part, and checks them against our own solid."""

from typing import Any

import FreeCAD

from . import client, feature, natives, parameters
from .client import Json, PlanformError

TOLERANCE = 1e-5  # of the volume, and of the diagonal for the centre of mass
UNFOLLOWED = "The body does not follow a change of this value"
UNITS = {"length": " mm", "angle": " deg", "count": ""}


def add_sheet(document: Any, formulas: dict[str, str]) -> tuple[Any, dict[str, str]]:
    """Returns it with each parameter's alias."""
    sheet = document.addObject("Spreadsheet::Sheet", "Sizes")
    aliases: dict[str, str] = {}
    for row, (name, formula) in enumerate(formulas.items(), 1):
        aliases[name] = parameters.free_name(sheet, name, {*formulas, *aliases.values()})
        sheet.set(f"A{row}", f"'{name}")
        sheet.set(f"B{row}", "=" + formula.format_map(aliases))
        sheet.setAlias(f"B{row}", aliases[name])
    return sheet, aliases


def has_volume(target: Any, volume: float) -> bool:
    return bool(
        target.isValid() and not target.Shape.isNull() and abs(target.Shape.Volume / volume - 1) < TOLERANCE
    )


def agrees(body: Any, part: Json) -> bool:
    if not (all(one.isValid() for one in body.Group) and has_volume(body.Tip, part["volume"])):
        return False
    own, native = feature.read_shape(part), body.Tip.Shape
    apart = own.Solids[0].CenterOfMass.distanceToPoint(native.Solids[0].CenterOfMass)
    return bool(apart < TOLERANCE * own.BoundBox.DiagonalLength and native.isValid())


def fill_body(body: Any, features: list[Json], names: dict[str, str]) -> None:
    def bind(target: Any, path: str, number: Json) -> None:
        if "expression" in number:
            target.setExpression(path, number["expression"].format_map(names))

    by_step: dict[str, list[Any]] = {}
    for one in features:
        tip = natives.add_feature(body, one, bind, by_step)
        if "volume" in one:
            body.Document.recompute()
            if not has_volume(tip, one["volume"]):
                raise PlanformError(
                    f"FreeCAD does not make step {one['step']} (“{one['sentence']}”) as Planform does."
                )


def change(parameter: Json, text: str) -> tuple[float, Json] | None:
    """Returns another value that builds, with its part."""
    value = parameter["value"]
    step = {
        "length": 0.03 * (value or 10),
        "angle": -2.0,
        "count": 1.0 if value == round(value) else 0.03 * value,
    }
    for other in (value + step[parameter["type"]], value - step[parameter["type"]]):
        call = client.begin("build", plan=text, set={parameter["name"]: other})
        if not call.exception():
            return other, call.result()
    return None


def find_unfollowed(body: Any, sheet: Any, part: Json) -> list[str]:
    """Changes each value in turn, and lists those after which the two solids differ."""
    unfollowed = []
    for row, parameter in enumerate(parameters.list_parameters(part), 1):
        changed = parameter["source"] != "derived" and change(parameter, part["text"])
        if not changed:
            continue
        before = sheet.getContents(f"B{row}")
        sheet.set(f"B{row}", f"={changed[0]:.9f}{UNITS[parameter['type']]}")
        body.Document.recompute()
        if not agrees(body, changed[1]):
            unfollowed.append(parameter["name"])
        sheet.set(f"B{row}", before)
    return unfollowed


def add_body(document: Any, native: Json) -> tuple[Any, Any]:
    # With hashed names, FreeCAD 1.1 renames a pad's edges at each recompute, and a fillet loses them.
    if hasattr(document, "UseHasher") and any("places" in one for one in native["features"]):
        document.UseHasher = False
    sheet, aliases = add_sheet(document, native["formulas"])
    document.recompute()
    body = document.addObject("PartDesign::Body", "Body")
    fill_body(body, native["features"], {name: f"{sheet.Name}.{alias}" for name, alias in aliases.items()})
    return body, sheet


def try_out(part: Json, native: Json) -> list[str]:
    """In a document of its own, since a change may leave a feature on other edges for good."""
    trial = FreeCAD.newDocument("Trial", hidden=True, temp=True)
    try:
        return find_unfollowed(*add_body(trial, native), part)
    finally:
        FreeCAD.closeDocument(trial.Name)


def convert(target: Any) -> tuple[Any, list[str]]:
    """Returns the body, and the parameters that it does not follow. On failure, nothing is added."""
    document, part = target.Document, feature.build(target)
    native = client.begin("convert", plan=part["text"]).result()
    unfollowed = try_out(part, native)
    FreeCAD.setActiveDocument(document.Name)
    document.openTransaction("Convert to PartDesign body")
    body, sheet = add_body(document, native)
    for row, name in enumerate(native["formulas"], 1):
        if name in unfollowed:
            sheet.set(f"C{row}", UNFOLLOWED)
    body.Label, body.Placement, body.Label2 = (
        f"{target.Label} body",
        target.Placement,
        " ".join(part["doubts"]),
    )
    for one in body.Group:
        one.Visibility = one == body.Tip
    target.Visibility = False
    document.recompute()
    document.commitTransaction()
    return body, unfollowed
