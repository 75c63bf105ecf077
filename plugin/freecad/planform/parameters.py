"""A plan's parameters as the properties of a FreeCAD object."""

import re
from contextlib import suppress
from typing import Any

import FreeCAD

from .client import Json

# Words of FreeCAD's expressions, beside its units.
CONSTANTS = {"e", "pi", "None", "True", "False", "true", "false"}
CELL = re.compile(r"[A-Z]{1,2}\d+")


def list_parameters(part: Json) -> list[Json]:
    return [
        {**parameter, "step": step["sentence"]} for step in part["steps"] for parameter in step["parameters"]
    ]


def is_unit(name: str) -> bool:
    with suppress(ValueError):
        FreeCAD.Units.Quantity(f"1 {name}")
        return True
    return False


def property_type(parameter: Json, part: Json) -> str:
    if parameter["type"] != "count":
        return "App::PropertyDistance" if parameter["type"] == "length" else "App::PropertyAngle"
    scales = {
        command[-1].get("parameter")
        for step in part["steps"]
        for command in step["commands"]
        if command[0]["text"] == "scale"
    }
    whole = parameter["value"] == round(parameter["value"]) and parameter["name"] not in scales
    return "App::PropertyInteger" if whole else "App::PropertyFloat"


def free_name(target: Any, wanted: str, reserved: set[str]) -> str:
    """Adds underscores where FreeCAD would misread the name as a property of the target, or in a formula."""
    name = wanted
    while name in CONSTANTS | (reserved - {wanted}) or hasattr(target, name) or is_unit(name) or CELL.fullmatch(name):
        name += "_"
    return name


def add_property(target: Any, parameter: Json, part: Json, reserved: set[str]) -> str:
    name = free_name(target, parameter["name"], reserved)
    target.addProperty(
        property_type(parameter, part), name, "Plan", f"{parameter['step']}: {parameter['text']}"
    )
    return name


def read(target: Any, name: str) -> float:
    value = getattr(target, name)
    return float(getattr(value, "Value", value))


def write(target: Any, name: str, value: float) -> None:
    if read(target, name) != value:
        setattr(target, name, round(value) if isinstance(getattr(target, name), int) else value)
