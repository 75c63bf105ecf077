"""The parametric object, in FreeCAD with no window."""

import os
import tempfile
import unittest
from math import pi
from pathlib import Path
from unittest import mock

import FreeCAD
import Part
from freecad.planform import client, convert, editing, feature

PLATE = Path(__file__).parents[3] / "resources/examples/plate.plan"
UNITS = """planform 1
step rod "It's a <rod> Ø"
  rad = 7/16 in
  h = 4 * rad
  t = 3
  Label = 2 mm
  sketch XY
  polygon t radius rad
  extrude both h Label new
"""


def plate_volume(length):
    return 8 * (60 * length - 25 * (4 - pi) - pi * 5.5**2)


class Objects(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.saved = str(Path(folder.name) / "part.FCStd")
        FreeCAD.loadFile(str(PLATE))
        self.document = FreeCAD.ActiveDocument
        self.document.UndoMode = 1
        self.part = self.document.Objects[0]

    def tearDown(self):
        for name in FreeCAD.listDocuments():
            FreeCAD.closeDocument(name)

    def edit(self, **values):
        self.document.openTransaction("Edit")
        for name, value in values.items():
            setattr(self.part, name, value)
        self.document.recompute()
        self.document.commitTransaction()

    def assert_volume(self, volume):
        self.assertTrue(self.part.Shape.isValid())
        self.assertAlmostEqual(self.part.Shape.Volume, volume, 4)

    def test_generate_edit_save_reopen_edit(self):
        made = client.begin("generate", prompt="washer, 20 mm OD, 10 mm ID, 2 mm thick").result()
        self.part = feature.apply(self.document, None, made)
        name, thickness = self.part.Name, self.part.Parameters[made["steps"][0]["parameters"][-1]["name"]]
        self.edit(**{thickness: "3 mm"})
        self.assert_volume(pi * 75 * 3)
        self.document.saveAs(self.saved)
        FreeCAD.closeDocument(self.document.Name)
        self.document = FreeCAD.openDocument(self.saved)
        self.part = self.document.getObject(name)
        self.assert_volume(pi * 75 * 3)
        self.edit(**{thickness: "1 in"})
        self.assert_volume(pi * 75 * 25.4)

    def test_a_follow_up_keeps_edits_and_is_one_undo(self):
        self.edit(length=120)
        asked = client.begin("generate", prompt="add a 20 mm hole in the middle", **feature.state(self.part))
        feature.apply(self.document, self.part, asked.result())
        self.assert_volume(plate_volume(120) - 800 * pi)
        for length in (120, 100):
            self.document.undo()
            self.part.touch()
            self.document.recompute()
            self.assert_volume(plate_volume(length))

    def test_a_spreadsheet_drives_it_and_other_tools_follow(self):
        sheet = self.document.addObject("Spreadsheet::Sheet", "Sizes")
        sheet.set("A1", "=110 mm")
        self.part.setExpression("length", "Sizes.A1")
        cut = self.document.addObject("Part::Cut", "Cut")
        cut.Base, cut.Tool = self.part, self.document.addObject("Part::Box", "Box")
        page, view = (self.document.addObject(f"TechDraw::Draw{kind}", kind) for kind in ("Page", "ViewPart"))
        page.Template = self.document.addObject("TechDraw::DrawSVGTemplate", "Template")
        page.addView(view)
        view.Source = [self.part]
        self.edit(Placement=FreeCAD.Placement(FreeCAD.Vector(0, 0, 4), FreeCAD.Rotation()))
        sheet.set("A1", "=130 mm")
        self.document.recompute()
        self.assertAlmostEqual(cut.Shape.Volume, plate_volume(130) - 600, 4)
        self.assertTrue(view.isValid())
        self.assertAlmostEqual(self.part.Shape.BoundBox.ZMin, 4)

    def test_values_stay_estimated_until_they_are_edited(self):
        text = UNITS.replace("7/16 in", "7/16 in estimated").replace("2 mm", "2.1 mm estimated")
        rod = feature.apply(self.document, None, client.begin("build", plan=text).result())
        self.assertIn("7/16 in estimated", rod.getDocumentationOfProperty("rad_"))
        rod.Label_ = 3
        self.assertIn("  rad = 7/16 in estimated\n", feature.build(rod)["text"])
        self.assertIn("  Label = 3 mm\n", feature.build(rod)["text"])

    def test_names_that_are_units(self):
        self.part = feature.apply(self.document, None, client.begin("build", plan=UNITS).result())
        self.assertEqual(self.part.Parameters, {"rad": "rad_", "h": "h_", "t": "t_", "Label": "Label_"})
        self.assertIn("rad = 7/16 in", feature.build(self.part)["text"])
        box = self.document.addObject("Part::Box", "Box")
        box.setExpression("Height", f"{self.part.Name}.h_ * {self.part.Name}.t_")
        self.edit(rad_=10, t_=4)
        self.assert_volume(200 * 42)
        self.assertEqual(box.Height.Value, 160)

    def test_failures_keep_the_shape(self):
        self.edit(corner_radius=400)
        self.assertIn("step corners", self.part.getStatusString())
        self.assert_volume(plate_volume(100))

        asked = client.begin("generate", prompt="a plate")
        client.child.process.kill()
        self.assertRaisesRegex(client.PlanformError, "stopped unexpectedly", asked.result)
        with mock.patch.dict(os.environ, PLANFORM_PROGRAM="/nonexistent/planform"):
            self.edit(corner_radius=5, length=110)
        self.assertIn("was not found", self.part.getStatusString())
        self.assert_volume(plate_volume(100))
        self.edit(length=111)
        self.assert_volume(plate_volume(111))

    def test_the_file_needs_no_workbench(self):
        self.document.saveAs(self.saved)
        FreeCAD.closeDocument(self.document.Name)
        with mock.patch.object(feature, "Feature", None), mock.patch.object(Part, "Shape", None):
            self.part = FreeCAD.openDocument(self.saved).Objects[0]
        self.assertIsNone(self.part.Proxy)
        self.assert_volume(plate_volume(100))

    def test_conversion(self):
        self.edit(width=70)
        body, unfollowed = convert.convert(self.part)
        self.assertEqual(unfollowed, [])
        self.assertEqual([one.Name for one in body.Group], ["Sketch", "Pad", "Sketch001", "Pocket", "Fillet"])
        self.assertTrue(all(one.FullyConstrained for one in body.Group if one.Name.startswith("Sketch")))
        self.document.removeObject(self.part.Name)
        self.document.Sizes.set("length", "=120 mm")
        self.document.Sizes.set("width", "=60 mm")
        self.document.recompute()
        self.assertAlmostEqual(body.Shape.Volume, plate_volume(120), 4)

    def test_conversion_of_patterns_shells_and_units(self):
        for name in ("flange", "enclosure"):
            # FreeCAD 0.20 renumbers the edges of a chamfer that comes after a pattern.
            text = PLATE.with_stem(name).read_text().split("step chamfers")[0]
            part = feature.apply(self.document, None, client.begin("build", plan=text).result())
            body, unfollowed = convert.convert(part)
            self.assertEqual(unfollowed, [])
            self.assertAlmostEqual(body.Shape.Volume, part.Shape.Volume, 2)
        rod = feature.apply(self.document, None, client.begin("build", plan=UNITS).result())
        self.assertEqual(convert.convert(rod)[1], ["t"])

    def test_a_step_with_no_native_form_is_named(self):
        text = (
            PLATE.read_text()
            + "step spike\n w = 9 mm\n sketch plate.top\n circle w\n section w\n point\n loft join"
        )
        feature.apply(self.document, self.part, client.begin("build", plan=text).result())
        self.assertRaisesRegex(client.PlanformError, "step spike", convert.convert, self.part)
        self.assertEqual(self.document.Objects, [self.part])

    def test_a_change_in_the_window_comes_back(self):
        self.edit(width=70)
        client.begin("build", plan=UNITS).result()
        with mock.patch.object(client, "start") as start:
            start.return_value.poll.side_effect = [None, None, 0]
            loan = editing.Loan(self.part)
        text = loan.path.read_text()
        loan.path.write_text(text.replace("= 5 mm", "= 500 mm"))
        self.assertTrue(loan.poll())
        self.assertEqual(self.part.corner_radius.Value, 5)
        loan.path.write_text(text.replace("= 70 mm", "= 60 mm").replace("= 100 mm", "= 95 mm"))
        self.assertEqual([loan.poll(), loan.poll()], [True, False])
        self.assert_volume(plate_volume(95))
        self.assertFalse(loan.path.exists())
