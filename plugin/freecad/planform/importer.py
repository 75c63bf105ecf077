"""Opens .plan files. FreeCAD calls these two by their names."""

from pathlib import Path
from typing import Any

import FreeCAD

from . import client, feature
from .client import Json, PlanformError


def build_file(path: Path) -> Json:
    try:
        return client.begin("build", plan=path.read_bytes().decode()).result()
    except (OSError, UnicodeDecodeError, PlanformError) as error:
        raise PlanformError(f"{path.name}: {error}") from error


def insert(filename: str, document: str = "") -> Any:
    """Into a new document, unless one of that name is open."""
    path = Path(filename)
    part = build_file(path)
    home = FreeCAD.listDocuments().get(document) or FreeCAD.newDocument(document or path.stem)
    feature.apply(home, None, part, path.stem)
    return home


def open(filename: str) -> Any:
    return insert(filename)
