"""The programs that planform starts, and what becomes of them."""

import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

PROGRAM = Path(__file__).parents[2] / "build/planform"

# Crossing rings take many seconds.
SLOW = """planform 1
step rings
  n = 12
  ring = 20 mm
  tube = 3 mm
  pitch = 6.1 mm
  sketch XY
  torus ring tube new grid n n pitch pitch
"""


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return result


def status_of(pid):
    """The fields of /proc/PID/stat after the name, or none once the process has gone."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return []


def busy_child(parent):
    """A child that has used half a second, and so is in the middle of a step."""
    for path in Path("/proc").glob("[0-9]*"):
        fields = status_of(path.name)
        if fields and int(fields[1]) == parent.pid and int(fields[11]) > os.sysconf("SC_CLK_TCK") / 2:
            return int(path.name)
    return None


@pytest.fixture
def start(tmp_path):
    (tmp_path / "slow.plan").write_text(SLOW)
    return lambda *arguments: subprocess.Popen(
        [PROGRAM, "build", "slow.plan", *arguments], cwd=tmp_path, stdout=subprocess.PIPE, text=True
    )


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_the_kernel_ends_with_the_program(start, tmp_path, ending):
    with start("-o", "a.step") as program:
        kernel = wait_for(lambda: busy_child(program))
        program.send_signal(ending)
    wait_for(lambda: status_of(kernel)[:1] in ([], ["Z"]))
    assert [path.name for path in tmp_path.iterdir()] == ["slow.plan"]


def test_a_crash_costs_one_row(start, tmp_path):
    (tmp_path / "a.csv").write_text("n\n1\n12\n1\n")
    with start("--table", "a.csv", "--out-dir", ".", "--format", "plan", "--jobs", "1") as program:
        os.kill(wait_for(lambda: busy_child(program)), signal.SIGSEGV)
        lines = program.communicate()[0].splitlines()
    assert (program.returncode, lines[:2], lines[3]) == (1, ["row 1: ok", "row 2: failed"], "row 3: ok")
    assert "step rings: the geometry kernel crashed" in lines[2]


@pytest.mark.parametrize(("arguments", "missing"), [(["build"], "planform-kernel"), ([], "planform-window")])
def test_a_missing_program_is_named(plate, tmp_path, arguments, missing):
    alone = shutil.copy(PROGRAM, tmp_path)
    result = subprocess.run([alone, *arguments, plate], capture_output=True, text=True, check=False)
    assert result.returncode == 1
    assert f"{missing} is missing from {tmp_path}" in result.stderr


def test_the_window_needs_a_display(plate):
    result = subprocess.run([PROGRAM, plate], env={}, capture_output=True, text=True, check=False)
    assert result.returncode == 1
    assert "there is no display" in result.stderr


def test_opencascade_is_loaded_only_when_it_is_needed(plate, tmp_path):
    alone = shutil.copy(PROGRAM, tmp_path)
    shutil.copy(PROGRAM.with_name("planform-kernel"), tmp_path)
    mesh, step = (
        subprocess.run(
            [alone, "build", plate, "-o", tmp_path / name], capture_output=True, text=True, check=False
        )
        for name in ("a.stl", "a.step")
    )
    assert (mesh.returncode, step.returncode) == (0, 1)
    assert "planform-occt.so is missing" in step.stderr
