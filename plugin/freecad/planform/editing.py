"""Lends a part to the Planform window, and takes each save back."""

import shutil
import tempfile
from pathlib import Path
from typing import Any

import FreeCAD

from . import client, feature, importer
from .client import PlanformError


class Loan:
    def __init__(self, target: Any) -> None:
        self.names = target.Document.Name, target.Name
        self.text = feature.build(target)["text"].encode()
        self.path = Path(tempfile.mkdtemp(prefix="planform-")) / f"{target.Name}.plan"
        self.path.write_bytes(self.text)
        self.window = client.start(str(self.path))
        self.taken = True

    def take_back(self) -> None:
        document = FreeCAD.listDocuments().get(self.names[0])
        target = document and document.getObject(self.names[1])
        self.taken = False
        if not feature.is_feature(target):
            raise PlanformError("the part is no longer open")
        feature.apply(document, target, importer.build_file(self.path))
        self.taken = True

    def poll(self) -> bool:
        """Returns whether the window is still open. A plan that could not be taken back is kept."""
        is_open = self.window.poll() is None
        if self.path.exists() and self.path.read_bytes() != self.text:
            self.text = self.path.read_bytes()
            try:
                self.take_back()
            except PlanformError as error:
                FreeCAD.Console.PrintError(f"The change is only in {self.path}: {error}\n")
        if not is_open and self.taken:
            shutil.rmtree(self.path.parent)
        return is_open
