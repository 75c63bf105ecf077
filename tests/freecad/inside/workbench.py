"""The workbench and its panel, in FreeCAD's own window. SCREENSHOT names a file for a picture."""

import os
import subprocess
import time
import unittest

import FreeCAD
import FreeCADGui
from freecad.planform.panel import Panel
from PySide import QtGui


def wait_for(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        QtGui.QApplication.processEvents()
        time.sleep(0.01)


class Workbench(unittest.TestCase):
    def ask(self, panel, prompt, button):
        panel.prompt.setPlainText(prompt)
        wait_for(button.isEnabled)
        button.click()
        self.assertTrue(panel.cancel.isVisible())
        wait_for(lambda: not panel.call)

    def test_panel(self):
        FreeCADGui.activateWorkbench("PlanformWorkbench")
        self.assertIn("Planform_Edit", FreeCADGui.listCommands())
        document, panel = FreeCAD.newDocument(), Panel()
        FreeCADGui.Control.showDialog(panel)
        wait_for(panel.form.isVisible)

        self.ask(panel, "a lion", panel.generate)
        self.assertIn("cannot make sculpted", panel.message.text())
        panel.prompt.setPlainText("a 10 mm cube")
        wait_for(panel.generate.isEnabled)
        panel.generate.click()
        panel.cancel.click()
        self.ask(panel, "80 x 50 mm plate with four 5 mm holes 8 mm in from the corners", panel.generate)
        (part,) = document.Objects
        self.assertIn("thickness", panel.doubts.text())
        self.assertTrue(part.ViewObject.Visibility)
        self.ask(panel, "make it 95 long", panel.change)
        self.assertAlmostEqual(part.Shape.BoundBox.XLength, 95)
        if "SCREENSHOT" in os.environ:
            FreeCADGui.getMainWindow().findChild(QtGui.QDockWidget, "Python console").hide()
            FreeCADGui.getMainWindow().setGeometry(0, 0, 1280, 720)
            FreeCADGui.ActiveDocument.ActiveView.viewIsometric()
            FreeCADGui.SendMsgToActiveView("ViewFit")
            then = time.monotonic() + 2
            wait_for(lambda: time.monotonic() > then)
            subprocess.run(
                ["import", "-window", "root", "-crop", "1280x720+0+0", os.environ["SCREENSHOT"]], check=True
            )
        panel.dismiss.click()
        wait_for(lambda: not part.Doubts)
        panel.reject()
        FreeCAD.closeDocument(document.Name)
