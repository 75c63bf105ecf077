"""A plan's parameters as the properties of a FreeCAD object."""

import re
from typing import Any

from .client import Json

# The constants and units of FreeCAD's expressions. Its own parser can crash when it is asked about a name.
WORDS = frozenset(
    """
    e pi None True False true false nm um mm cm dm m km in ft thou mil yd mi mph sqft cft l ml deg rad
    gon M AS Hz kHz MHz GHz THz ug mg g kg t lb lbm oz st cwt s min h A nA uA mA kA MA K mK uK mol nmol
    umol mmol cd lbf N mN kN MN Pa kPa MPa GPa bar mbar Torr mTorr uTorr psi ksi Mpsi W nW uW mW kW VA V
    kV mV MS kS S mS uS Ohm kOhm MOhm C T mT G Wb Oe F mF uF nF pF H mH uH nH J mJ kJ Nm VAs CV Ws kWh
    eV keV MeV cal kcal
    """.split()  # noqa: SIM905
)
CELL = re.compile(r"[A-Z]{1,2}\d+")


def list_parameters(part: Json) -> list[Json]:
    return [
        {**parameter, "step": step["sentence"]} for step in part["steps"] for parameter in step["parameters"]
    ]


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
    while name in WORDS | (reserved - {wanted}) or hasattr(target, name) or CELL.fullmatch(name):
        name += "_"
    return name


def add_property(target: Any, parameter: Json, part: Json, reserved: set[str]) -> str:
    name = free_name(target, parameter["name"], reserved)
    mark = f" {parameter['source']}" if parameter["source"] in ("assumed", "estimated") else ""
    target.addProperty(
        property_type(parameter, part), name, "Plan", f"{parameter['step']}: {parameter['text']}{mark}"
    )
    return name


def read(target: Any, name: str) -> float:
    value = getattr(target, name)
    return float(getattr(value, "Value", value))


def write(target: Any, name: str, value: float) -> None:
    if read(target, name) != value:
        setattr(target, name, round(value) if isinstance(getattr(target, name), int) else value)
