"""The workbench. FreeCAD imports this when its window starts."""

import FreeCADGui

from .commands import COMMANDS, ICON


class PlanformWorkbench(FreeCADGui.Workbench):  # type: ignore[misc]
    MenuText = "Planform"
    ToolTip = "Parts from descriptions"
    Icon = ICON

    def Initialize(self) -> None:
        for name, command in COMMANDS.items():
            FreeCADGui.addCommand(name, command)
        self.appendToolbar("Planform", list(COMMANDS))
        self.appendMenu("&Planform", list(COMMANDS))

    def GetClassName(self) -> str:
        return "Gui::PythonWorkbench"


FreeCADGui.addWorkbench(PlanformWorkbench())
