"""Writing files when the program is killed, the disk is full or another instance writes too."""

import json
import os
import resource
import signal
import stat

import pytest

OLD = b"the earlier file"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def killed_after(n_bytes):
    """The system kills the program in the middle of the write that takes a file past this size."""

    def limit():
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (n_bytes, n_bytes))

    return limit


@pytest.mark.parametrize("name", ["old.plan", "old.step", "new.stl"])
def test_a_kill_while_writing_leaves_no_trace(planform, plate, tmp_path, name):
    before = {"old.plan": OLD, "old.step": OLD}
    for old in before:
        (tmp_path / old).write_bytes(OLD)
    result = planform("build", plate, "-o", name, preexec_fn=killed_after(100))
    assert result.returncode == -signal.SIGXFSZ
    assert contents(tmp_path) == before


def test_a_full_disk_replaces_none_of_the_files(planform, plate, small_disk):
    for name in ("a.plan", "a.stl"):
        (small_disk.seen / name).write_bytes(OLD)
    small_disk.fill(leaving=8192)
    before = contents(small_disk.seen)
    outputs = ["-o", small_disk.path / "a.plan", "-o", small_disk.path / "a.stl"]
    result = planform("build", plate, *outputs, launcher=small_disk.launcher)
    assert result.returncode == 1
    assert "a.stl”: the disk is full. Free some space" in result.stderr
    assert contents(small_disk.seen) == before


def test_a_family_on_a_full_disk_keeps_the_earlier_rows(planform, plate, tmp_path, small_disk):
    (tmp_path / "a.csv").write_text("length\n" + "90\n" * 40)
    (small_disk.seen / "1.stl").write_bytes(OLD)
    small_disk.fill(leaving=4096)
    table = ["--table", "a.csv", "--out-dir", small_disk.path, "--format", "stl"]
    result = planform("build", plate, *table, launcher=small_disk.launcher)
    assert result.returncode == 1
    assert "report.jsonl”: the disk is full" in result.stderr
    left = contents(small_disk.seen)
    assert (sorted(left), left["1.stl"]) == (["1.stl", "filler", "report.jsonl"], OLD)
    assert all(json.loads(line)["status"] == "failed" for line in left["report.jsonl"].splitlines())


@pytest.mark.parametrize(
    ("locked", "message"),
    [("out", "its folder is read-only. Choose"), ("out/a.plan", "it is read-only. Allow")],
)
def test_what_is_read_only_is_left_alone(planform, plate, tmp_path, locked, message):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/a.plan").write_bytes(OLD)
    (tmp_path / locked).chmod(0o555)
    result = planform("build", plate, "-o", "b.plan", "-o", "out/a.plan", launcher=planform.unprivileged)
    assert result.returncode == 1
    assert message in result.stderr
    assert contents(tmp_path / "out") == {"a.plan": OLD}
    assert not (tmp_path / "b.plan").exists()


def test_a_file_keeps_its_permissions_and_its_link(planform, plate, tmp_path):
    private = tmp_path / "private.plan"
    private.touch(0o600)
    (tmp_path / "link.plan").symlink_to(private)
    assert planform("build", plate, "-o", "link.plan").returncode == 0
    assert (private.read_text(), stat.S_IMODE(private.stat().st_mode)) == (plate.read_text(), 0o600)


def test_a_pipe_is_not_replaced(planform, plate, tmp_path):
    os.mkfifo(tmp_path / "a.plan")
    assert "it is not a file" in planform("build", plate, "-o", "a.plan").stderr
    assert (tmp_path / "a.plan").is_fifo()


def test_instances_that_write_one_file_leave_one_of_theirs(planform, plate, tmp_path):
    commands = [("build", plate, "--set", f"length={length}", "-o", "a.stl") for length in range(90, 94)]
    whole = []
    for command in commands:
        planform(*command)
        whole.append(contents(tmp_path))
    programs = [planform.start(*command) for command in commands]
    assert [planform.finish(program).returncode for program in programs] == [0] * len(commands)
    assert contents(tmp_path) in whole


def test_two_families_are_not_mixed_in_one_folder(planform, plate, tmp_path):
    # The first cannot end before its output is read, since that is more than a pipe holds.
    (tmp_path / "a.csv").write_text("length\n" + "90\n" + "-1\n" * 2000)
    command = ("build", plate, "--table", "a.csv", "--out-dir", "out", "--format", "plan", "--json")
    first = planform.start(*command)
    first.stdout.readline()
    second = planform(*command)
    planform.finish(first)
    assert second.returncode == 1
    assert "another planform is writing" in second.stdout
    assert len([json.loads(line) for line in (tmp_path / "out/report.jsonl").open()]) == 2001
