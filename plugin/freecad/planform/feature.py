"""The document object. Its plan stays as it was given, and its properties are set in it for each build."""

from typing import Any

import FreeCAD
import Part

from . import client, parameters
from .client import Json


class Feature:
    """FreeCAD saves this class's name in its files. All the state is in the properties."""

    def execute(self, target: Any) -> None:
        show(target, build(target))

    def onDocumentRestored(self, target: Any) -> None:
        give_view(target)

    def dumps(self) -> None:
        pass

    def loads(self, state: None) -> None:
        pass

    __getstate__, __setstate__ = dumps, loads  # their names before FreeCAD 1.0


def is_feature(target: Any) -> bool:
    return isinstance(getattr(target, "Proxy", None), Feature)


def give_view(target: Any) -> None:
    """With FreeCAD's own view, the shape still shows where the workbench is absent."""
    if target.ViewObject and target.ViewObject.Proxy is None:
        target.ViewObject.Proxy = 0


def state(target: Any) -> Json:
    """The params that give the part as its properties have it."""
    inputs = {name: own for name, own in target.Parameters.items() if name not in target.Derived}
    return {"plan": target.Plan, "set": {name: parameters.read(target, own) for name, own in inputs.items()}}


def build(target: Any) -> Json:
    return client.begin("build", **state(target)).result()


def read_shape(part: Json) -> Any:
    shape = Part.Shape()
    shape.importBrepFromString(part["brep"], False)
    solids = shape.Solids
    return solids[0] if len(solids) == 1 else shape


def show(target: Any, part: Json) -> None:
    shape = read_shape(part)
    shape.Placement = target.Placement
    target.Shape = shape
    for parameter in parameters.list_parameters(part):
        if parameter["name"] in target.Derived:
            parameters.write(target, target.Parameters[parameter["name"]], parameter["value"])
    if target.Doubts != part["doubts"]:
        target.Doubts = part["doubts"]
        for doubt in part["doubts"]:
            FreeCAD.Console.PrintWarning(f"{target.Label}: {doubt}\n")


def adopt(target: Any, part: Json) -> None:
    """Gives the object another plan. A property that it still has keeps its expression."""
    wanted = {parameter["name"]: parameter for parameter in parameters.list_parameters(part)}
    names = dict(target.Parameters)
    for name, own in target.Parameters.items():
        if name not in wanted or target.getTypeIdOfProperty(own) != parameters.property_type(
            wanted[name], part
        ):
            target.setExpression(own, None)
            target.removeProperty(names.pop(name))
    for name, parameter in wanted.items():
        if name not in names:
            names[name] = parameters.add_property(target, parameter, part, set(wanted))
        target.setEditorMode(names[name], int(parameter["source"] == "derived"))
        parameters.write(target, names[name], parameter["value"])
    target.Plan, target.Parameters = part["text"], names
    target.Derived = [name for name, parameter in wanted.items() if parameter["source"] == "derived"]
    show(target, part)


def create(document: Any, part: Json, label: str = "") -> Any:
    target = document.addObject("Part::FeaturePython", "Planform")
    target.Proxy = Feature()
    target.Label = label or part["steps"][0]["sentence"]
    for kind, name, meaning, hidden in (
        ("String", "Plan", "The plan, before the properties are set in it", True),
        ("Map", "Parameters", "Each parameter's property", True),
        ("StringList", "Derived", "The parameters that are formulas", True),
        ("StringList", "Doubts", "Reasons to check the part before making it", False),
    ):
        target.addProperty(f"App::Property{kind}", name, "Base", meaning, 0, True, hidden)
    give_view(target)
    adopt(target, part)
    return target


def apply(document: Any, target: Any, part: Json, label: str = "") -> Any:
    """Changes the object, or with None adds one, as one undo step."""
    document.openTransaction("Planform")
    if target:
        adopt(target, part)
    else:
        target = create(document, part, label)
    document.recompute()
    document.commitTransaction()
    return target
