"""Installs the workbench in an empty home, and runs inside/ in real FreeCAD.

FREECAD_BIN names the folder of another FreeCAD's programs.
"""

import os
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# No start page, which is a web browser, and Python's output left on the terminal.
SET_UP = """
group = App.ParamGet("User parameter:BaseApp/Preferences").GetGroup
group("General").SetString("AutoloadModule", "PartWorkbench")
group("Mod/Start").SetBool("ShowOnStartup", False)
group("OutputWindow").SetBool("RedirectPythonErrors", False)
App.saveParameter()
"""


@pytest.fixture
def freecad(tmp_path):
    folder = Path(os.environ.get("FREECAD_BIN", "/usr/bin"))
    homes = {name: str(tmp_path) for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "TMPDIR")}
    environment = {**os.environ, **homes, "PYTHONDONTWRITEBYTECODE": "1"}

    def run(*command):
        result = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=600
        )
        return result.stdout + result.stderr

    def run_module(module, window=False):
        """FreeCAD exits with 0 whatever happens, so the count and the verdict are read."""
        run(folder / "freecadcmd", "-c", SET_UP)  # That also makes its folders.
        run(ROOT / "build/planform", "install-freecad")
        inside = Path(__file__).with_name("inside")
        program = (
            ["xvfb-run", "-a", "-s", "-screen 0 1280x720x24 -nolisten tcp", folder / "freecad"]
            if window
            else [folder / "freecadcmd"]
        )
        output = run(*program, "-P", inside, "--run-test", module)
        wanted = (inside / f"{module}.py").read_text().count("    def test_")
        assert re.search(rf"Ran {wanted} tests? in .*\s+OK\b", output), output[-6000:]

    return run_module


def test_objects(freecad):
    freecad("objects")


def test_panel(freecad):
    freecad("workbench", window=True)
