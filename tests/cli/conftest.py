"""Runs the built program as a user would."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


class Planform:
    # A launcher. Permissions bind root only once it has given up the right to pass them.
    unprivileged = () if os.getuid() else ("setpriv", "--inh-caps=-all", "--bounding-set=-all")

    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *arguments, **options):
        return self.finish(self.start(*arguments, **options))

    def start(self, *arguments, launcher=(), **options):
        command = [*launcher, ROOT / "build/planform", *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(command, cwd=self.folder, text=True, **pipes, **options)

    @staticmethod
    def finish(program):
        output, errors = program.communicate()
        return subprocess.CompletedProcess(program.args, program.returncode, output, errors)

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


class SmallDisk:
    """A program that `launcher` starts has it at `path`, and the test has it at `seen`."""

    def __init__(self, path, holder):
        self.path, self.seen = path, Path(f"/proc/{holder}/root{path}")
        self.launcher = [
            "nsenter",
            f"--target={holder}",
            "--user",
            "--mount",
            "--preserve-credentials",
            "--wd",
        ]

    def fill(self, leaving):
        (self.seen / "filler").write_bytes(bytes(shutil.disk_usage(self.seen).free - leaving))


@pytest.fixture
def small_disk(tmp_path):
    path = tmp_path / "disk"
    path.mkdir()
    script = "mount -t tmpfs -o size=4m none disk && echo mounted && exec cat"
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", script]
    with subprocess.Popen(command, cwd=tmp_path, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("this machine lets no user mount a small disk")
        yield SmallDisk(path, holder.pid)
