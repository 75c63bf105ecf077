"""planform build --table."""

import json
from math import pi

import pytest


def plate_volume(length, thickness):
    return thickness * (length * 60 - 25 * (4 - pi) - pi * 5.5**2)


@pytest.fixture
def family(planform, plate, tmp_path):
    def build(table, *arguments):
        (tmp_path / "sizes.csv").write_bytes(table.encode())
        result = planform("build", plate, "--table", "sizes.csv", "--out-dir", "out", "--json", *arguments)
        return result.returncode, [json.loads(line) for line in result.stdout.splitlines()]

    return build


def test_row_n_gives_file_n(family, tmp_path):
    thicknesses = range(1, 21)
    table = "thickness\n" + "".join(f"{thickness}\n" for thickness in thicknesses)
    code, rows = family(table, "--format", "stl", "--set", "length=95", "--jobs", "3")
    assert code == 0
    assert [row["id"] for row in rows] == [str(n) for n in thicknesses]
    assert [row["volume"] for row in rows] == pytest.approx([plate_volume(95, t) for t in thicknesses])
    out = tmp_path / "out"
    assert {path.name for path in out.iterdir()} == {"report.jsonl", *(f"{n}.stl" for n in thicknesses)}
    assert list(map(json.loads, (out / "report.jsonl").read_text().splitlines())) == rows


@pytest.mark.parametrize(
    "table",
    [
        "length,thickness\n100,6.35\n95.5,8",
        "\ufefflength,thickness\r\n100,6.35\r\n\r\n,\r\n95.5,8\r\n",
        "sep=;\nPlates, May\n\nLength;THICKNESS;\n100;6,35;\n95,5;8;\n",
        "thickness\tlength\n6.35\t1.00E+02\n8\t9.55E+01\n",
        'length,thickness\n,1/4"\n"95,5","min(8 mm, width)"\n',
        "Length (cm),Thickness [in]\n10,1/4\n9.55,8 mm\n",
        "length,thickness\ncm,mm\n10,6.35\n9.55,8\n",
        ',Name,length,thickness\n0,"Thin,\nlong",100,6.35\n1,M5 plate,95.5,8\n',
    ],
)
def test_tables_as_they_are_saved(family, table):
    code, rows = family(table, "--format", "plan")
    assert code == 0
    assert [row["volume"] for row in rows] == pytest.approx([plate_volume(100, 6.35), plate_volume(95.5, 8)])


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("100;-1", "thickness is -1 mm"),
        ("8;8", "step holes"),
        ("100;thick", "thickness: no earlier parameter"),
        ("100", "ends before its cell for thickness"),
        ("100;8;5", "more cells than the header"),
        ("100;3/16/2025", "is a date"),
        ("100;#REF!", "is a spreadsheet's error"),
        ("1,200;8", "thousands or decimals"),
        ("1.200;8", "thousands or decimals"),
    ],
)
def test_a_bad_row_loses_no_other(family, tmp_path, row, message):
    code, rows = family(f"length;thickness\n\n100;7,5\n{row}\n100;9\n")
    assert (code, [row["status"] for row in rows]) == (1, ["ok", "failed", "ok"])
    assert (rows[1]["id"], rows[1]["line"]) == ("2", 4)
    assert message in rows[1]["messages"][0]
    assert sorted(path.name for path in (tmp_path / "out").glob("*.step")) == ["1.step", "3.step"]


def test_a_row_of_totals_is_no_part(family):
    code, rows = family("name,length\nShort,100\nLong,120\nTotal,220\n", "--format", "plan")
    assert (code, [row["status"] for row in rows]) == (1, ["ok", "ok", "failed"])
    assert "row of totals" in rows[2]["messages"][0]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("length,thicknes\n100,8\n", "line 1: the column “thicknes” holds numbers"),
        ("length,thickness (kg)\n100,8\n", "with its unit in brackets"),
        ("length,Length\n100,8\n", "two columns name “length”"),
        ("100,8\n", "needs a header"),
        ("length\n", "rows under its header"),
        ('length\n100\n"90\n80\n', "line 3: a quote is not closed"),
        pytest.param("length\n" + "100\n" * 100_001, "1 to 100000 rows", id="too-long"),
    ],
)
def test_a_bad_table_writes_nothing(family, tmp_path, table, message):
    code, [report] = family(table)
    assert (code, report["status"]) == (1, "failed")
    assert message in report["messages"][0]
    assert not (tmp_path / "out").exists()


def test_an_earlier_runs_file_is_kept_and_named(family, tmp_path):
    family("thickness\n1\n2\n", "--format", "plan")
    _, rows = family("thickness\n0\n3\n", "--format", "plan")
    assert "“out/1.plan” is from an earlier run" in rows[0]["messages"][1]
    assert "thickness = 1 mm" in (tmp_path / "out/1.plan").read_text()
    assert "thickness = 3 mm" in (tmp_path / "out/2.plan").read_text()


def test_a_row_in_doubt_is_written(planform, plate, tmp_path):
    (tmp_path / "a.plan").write_text(plate.read_text() + 'doubt "Check the holes."\n')
    (tmp_path / "a.csv").write_text("thickness\n4\n")
    result = planform("build", "a.plan", "--table", "a.csv", "--out-dir", ".", "--format", "STL")
    assert (result.returncode, result.stdout) == (3, "row 1: doubt\n    Check the holes.\n")
    assert (tmp_path / "1.stl").exists()


def test_the_mesh_is_a_tenth_of_a_mm_unless_asked(family, planform, plate, tmp_path):
    planform("build", plate, "-o", "coarse.stl", "--deflection", "0.1", "--angle", "0.3")
    planform("build", plate, "-o", "fine.stl")
    family("thickness\n8\n", "--format", "stl")
    assert (tmp_path / "out/1.stl").read_bytes() == (tmp_path / "coarse.stl").read_bytes()
    family("thickness\n8\n", "--format", "stl", "--deflection", "0.01 mm", "--angle", "0.2")
    assert (tmp_path / "out/1.stl").read_bytes() == (tmp_path / "fine.stl").read_bytes()
    assert (tmp_path / "fine.stl").stat().st_size > (tmp_path / "coarse.stl").stat().st_size
