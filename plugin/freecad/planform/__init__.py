"""Planform in FreeCAD. FreeCAD imports this when it starts, with or without its window."""

import FreeCAD

FreeCAD.addImportType("Planform plan (*.plan)", "freecad.planform.importer")
