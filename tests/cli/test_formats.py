"""Each format, as programs other than Planform read it."""

import json
import re
from collections import Counter

import ezdxf
import pytest
import trimesh

AWKWARD_NAME = "O'Neil',\\ <&\"> ünï 板"

BRACKET = """planform 1
prompt "A \\"quoted\\" bracket"
step plate "Plate </b>"
  length = 100 mm
  width = 2 in
  thickness = 6 mm assumed
  radius = width / 10
  sketch XY
  rectangle length width rounded radius
  extrude thickness new
step slot
  slot_length = 30 mm
  slot_width = 8 mm
  x = 20 mm
  sketch plate.top
  slot slot_length slot_width at -x 0
  circle slot_width at x 0
  extrude through cut
"""
BOSS = "step boss\n  across = 10 mm\n  sketch plate.top\n  {} at 0 across\n  extrude thickness join\n"
BALL = "planform 1\nstep ball\n  size = 20 mm\n  sketch XY\n  sphere size new\n"


@pytest.fixture
def export(planform, tmp_path):
    def build(plan, name, *arguments, code=0):
        (tmp_path / "in.plan").write_text(plan)
        exit_code, report = planform.json("build", "in.plan", "-o", name, *arguments)
        assert exit_code == code, report
        return tmp_path / name, report

    return build


def load_mesh(path):
    mesh = trimesh.load_scene(path, process=path.suffix == ".stl").to_mesh()
    if path.suffix in (".glb", ".gltf"):
        mesh.vertices = mesh.vertices[:, [0, 2, 1]] * [1000, -1000, 1000]
    return mesh


@pytest.mark.parametrize("extension", ["stl", "3mf", "glb", "gltf"])
@pytest.mark.parametrize("example", ["plate", "flange", "enclosure", "ball"])
def test_meshes_are_watertight_and_in_place(export, plate, extension, example):
    plan = BALL if example == "ball" else plate.with_stem(example).read_text()
    path, report = export(plan, f"a.{extension}")
    mesh = load_mesh(path)
    assert mesh.is_watertight
    assert mesh.is_winding_consistent
    assert mesh.volume == pytest.approx(report["volume"], rel=3e-3)
    assert mesh.extents == pytest.approx(report["size"], abs=0.03)
    assert mesh.bounds[0][2] == pytest.approx(-10 if example == "ball" else 0, abs=0.02)


@pytest.mark.parametrize("deflection", [0.2, 0.005])
def test_deflection_is_kept(export, deflection):
    rod = "planform 1\nstep rod\n  size = 100 mm\n  sketch XY\n  circle size\n  extrude size new\n"
    mesh = load_mesh(export(rod, "a.stl", "--deflection", deflection, "--angle", "45 deg")[0])
    middles = mesh.triangles[abs(mesh.face_normals[:, 2]) < 0.5][:, :, :2].mean(axis=1)
    assert deflection / 10 < 50 - min((middles**2).sum(axis=1)) ** 0.5 <= deflection


@pytest.mark.parametrize("extension", ["3mf", "glb", "gltf"])
def test_a_meshs_name_stays_text(export, extension):
    scene = trimesh.load_scene(export(BRACKET, f"{AWKWARD_NAME}.{extension}")[0])
    assert AWKWARD_NAME in {*scene.geometry, *scene.graph.nodes}


def test_a_step_files_name_stays_text(export):
    text = export(BRACKET, f"{AWKWARD_NAME}.step")[0].read_text("ascii")
    escaped = re.search(r"MANIFOLD_SOLID_BREP\('([^']*)',#", text)[1]
    assert re.sub(r"\\X2\\(\w{4})\\X0\\", lambda code: chr(int(code[1], 16)), escaped) == AWKWARD_NAME


@pytest.mark.parametrize(("schema", "mark"), [("ap214", "AUTOMOTIVE_DESIGN"), ("AP242", "AP242_MANAGED")])
@pytest.mark.parametrize(("unit", "half_width"), [("mm", 25.4), ("in", 1)])
def test_step_schemas_and_units(export, schema, mark, unit, half_width):
    text = export(BRACKET, "a.step", "--schema", schema, "--unit", unit)[0].read_text()
    assert mark in re.search(r"FILE_SCHEMA\([^;]*;", text)[0]
    assert ("CONVERSION_BASED_UNIT('INCH'" in text) == (unit == "in")
    points = re.findall(r"CARTESIAN_POINT\('',\(([^,()]+),([^,()]+),([^,()]+)\)\)", text)
    assert max(float(y) for _, y, _ in points) == pytest.approx(half_width)


def read_drawing(path):
    drawing = ezdxf.readfile(path)
    assert not drawing.audit().has_errors
    return drawing, list(drawing.modelspace())


def assert_closed(entities):
    ends = [end for line in entities if line.dxftype() == "LINE" for end in (line.dxf.start, line.dxf.end)]
    ends += [end for arc in entities if arc.dxftype() == "ARC" for end in (arc.start_point, arc.end_point)]
    assert all(sum(end.distance(other) < 1e-7 for other in ends) == 2 for end in ends)


@pytest.mark.parametrize(("unit", "code", "mm"), [("mm", 4, 1), ("in", 1, 25.4)])
@pytest.mark.parametrize("plane", ["XY", "XZ", "YZ", "XY tilted x tilt"])
def test_dxf_has_true_lines_and_arcs(export, unit, code, mm, plane):
    plan = BRACKET.replace("  sketch XY", f"  tilt = 30 deg\n  sketch {plane}").replace(".top", ".end")
    drawing, entities = read_drawing(export(plan, "a.dxf", "--unit", unit)[0])
    assert drawing.header["$INSUNITS"] == code
    assert Counter(entity.dxftype() for entity in entities) == {"LINE": 6, "ARC": 6, "CIRCLE": 1}
    assert_closed(entities)
    [hole] = drawing.query("CIRCLE")
    assert [*hole.dxf.center * mm, hole.dxf.radius * mm] == pytest.approx([20, 0, 0, 4], abs=1e-8)
    arcs = [(arc.dxf.radius * mm, arc.construction_tool().angle_span) for arc in drawing.query("ARC")]
    assert Counter((round(radius, 7), round(span, 7)) for radius, span in arcs) == {
        (5.08, 90): 4,
        (4, 180): 2,
    }
    slot_reach = [
        point.x * mm
        for arc in drawing.query("ARC")
        for point in arc.flattening(1e-5)
        if abs(point.y) * mm < 1
    ]
    assert (min(slot_reach), max(slot_reach)) == pytest.approx((-35, -5), abs=1e-3)


def test_dxf_of_a_part_that_is_not_a_sheet_is_in_doubt(export):
    path, report = export(BRACKET + BOSS.format("circle across"), "a.dxf", code=3)
    assert "does not make the whole part" in report["messages"][0]
    assert len(read_drawing(path)[1]) == 13


@pytest.mark.parametrize(
    ("face", "n_entities"), [("boss.top", 1), ("top", 1), ("plate.top", 14), ("front", 4)]
)
def test_dxf_of_a_named_face(export, face, n_entities):
    path, _ = export(BRACKET + BOSS.format("circle across"), "a.dxf", "--face", face)
    assert len(read_drawing(path)[1]) == n_entities


def test_dxf_follows_an_ellipse_with_lines(export):
    path, _ = export(BRACKET + BOSS.format("ellipse across thickness"), "a.dxf", "--face", "boss.end")
    lines = read_drawing(path)[1]
    assert_closed(lines)
    for line in lines:
        middle = line.dxf.start.lerp(line.dxf.end)
        assert 1 - 0.01 / 3 <= ((middle.x / 5) ** 2 + ((middle.y - 10) / 3) ** 2) ** 0.5 <= 1


@pytest.mark.parametrize(
    ("plan", "arguments", "message"),
    [
        (BALL, [], "no flat face"),
        (BRACKET, ["--face", "lid.top"], "“lid.top” is not a face of this plan"),
        (BRACKET, ["--face", "slot.floor"], "goes right through"),
    ],
    ids=["ball", "unknown", "absent"],
)
def test_dxf_without_its_face_is_refused(export, plan, arguments, message):
    path, report = export(plan, "a.dxf", *arguments, code=1)
    assert message in report["messages"][0]
    assert not path.exists()


def test_json_has_the_plan_and_its_tokens(export):
    plan = json.loads(export(BRACKET, "a.json")[0].read_text())
    assert (plan["text"], plan["prompts"]) == (BRACKET, ['A "quoted" bracket'])
    plate, slot = plan["steps"]
    assert plate["sentence"] == "Plate </b>"
    assert [parameter["source"] for parameter in plate["parameters"]] == [
        "stated",
        "stated",
        "assumed",
        "derived",
    ]
    assert plate["parameters"][1] == {
        "name": "width",
        "text": "2 in",
        "type": "length",
        "source": "stated",
        "value": 50.8,
    }
    assert slot["commands"][0] == [
        {"kind": "label", "text": "sketch"},
        {"kind": "pointer", "text": "plate.top", "to": "face", "step": "plate"},
    ]
    assert slot["commands"][1][-2:] == [
        {"kind": "value", "text": "-x", "parameter": "x", "value": -20},
        {"kind": "value", "text": "0", "parameter": None, "value": 0},
    ]


def test_the_file_being_read_is_not_exported_over(planform, tmp_path):
    (tmp_path / "a.json").write_text("{}")
    assert planform("build", "a.json", "-o", "./a.json").returncode == 2
    assert (tmp_path / "a.json").read_text() == "{}"
