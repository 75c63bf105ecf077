"""Runs the built program as a user would."""

import json
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


class Planform:
    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *arguments):
        command = [ROOT / "build/planform", *map(str, arguments)]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)

    def json(self, *arguments):
        result = self(*arguments, "--json")
        return result.returncode, json.loads(result.stdout)


@pytest.fixture
def planform(tmp_path):
    return Planform(tmp_path)


@pytest.fixture
def plate():
    return ROOT / "resources/examples/plate.plan"


@pytest.fixture
def recipes():
    return ROOT / "resources/dataset"
