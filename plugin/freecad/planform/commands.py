"""The workbench's commands. Their methods have FreeCAD's names."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import FreeCADGui
from PySide import QtCore, QtGui

from . import convert, feature
from .client import PlanformError
from .editing import Loan
from .panel import Panel, selected_part

ICON = str(Path(__file__).with_name("planform.svg"))
POLL_MS = 300


@dataclass
class Command:
    text: str
    tip: str
    icon: str
    run: Callable[[], None]
    needs_part: bool = True

    def GetResources(self) -> dict[str, str]:
        return {"MenuText": self.text, "ToolTip": self.tip, "Pixmap": self.icon}

    def IsActive(self) -> bool:
        return selected_part() is not None if self.needs_part else not FreeCADGui.Control.activeDialog()

    def Activated(self) -> None:
        try:
            self.run()
        except (OSError, PlanformError) as error:
            box = QtGui.QMessageBox(QtGui.QMessageBox.Warning, "Planform", str(error))
            box.setTextFormat(QtCore.Qt.PlainText)
            box.exec_()


def describe() -> None:
    FreeCADGui.Control.showDialog(Panel())


def edit() -> None:
    loan, timer = Loan(selected_part()), QtCore.QTimer(FreeCADGui.getMainWindow(), interval=POLL_MS)
    timer.timeout.connect(lambda: loan.poll() or timer.deleteLater())
    timer.start()


def convert_part() -> None:
    part = selected_part()
    QtGui.QApplication.setOverrideCursor(QtCore.Qt.WaitCursor)
    try:
        _, unfollowed = convert.convert(part)
    finally:
        QtGui.QApplication.restoreOverrideCursor()
    if unfollowed:
        raise PlanformError(
            f"The body is right as it is, but does not follow a change of: {', '.join(unfollowed)}."
        )


def save_plan() -> None:
    part = selected_part()
    text = feature.build(part)["text"]
    path, _ = QtGui.QFileDialog.getSaveFileName(
        FreeCADGui.getMainWindow(), "Save Plan", f"{part.Name}.plan", "*.plan"
    )
    if path:
        file = QtCore.QSaveFile(path)
        if not (file.open(QtCore.QIODevice.WriteOnly) and file.write(text.encode()) >= 0 and file.commit()):
            raise PlanformError(f"{path}: {file.errorString()}")


COMMANDS = {
    "Planform_Describe": Command(
        "Describe a Part…", "Make or change a part from a description", ICON, describe, False
    ),
    "Planform_Edit": Command("Edit in Planform", "Each save there changes the part here", "edit-edit", edit),
    "Planform_Convert": Command(
        "Convert to PartDesign Body", "Native features that need no Planform", "Geofeaturegroup", convert_part
    ),
    "Planform_SavePlan": Command(
        "Save Plan…", "Write the part as a .plan file", "document-save-as", save_plan
    ),
}
