"""Keeps `planform serve` running as a child, and calls it."""

import atexit
import itertools
import json
import os
import shutil
import subprocess
import threading
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import Any

Json = dict[str, Any]


class PlanformError(Exception):
    """A failure whose message is for the user."""


def find_program() -> str:
    note = Path(__file__).parents[2] / "program.txt"
    installed = os.fsdecode(note.read_bytes()) if note.exists() else ""
    named = os.environ.get("PLANFORM_PROGRAM")
    program = shutil.which(named) if named else shutil.which(installed) or shutil.which("planform")
    if not program:
        raise PlanformError(
            f"The program {named or installed or 'planform'} was not found. Run “planform install-freecad”"
            " again, or set PLANFORM_PROGRAM to its path."
        )
    return program


def start(*arguments: str, **pipes: Any) -> "subprocess.Popen[bytes]":
    """FreeCAD's own libraries, OpenCASCADE among them, must not stand in for the program's."""
    environment = {name: value for name, value in os.environ.items() if name != "LD_LIBRARY_PATH"}
    try:
        return subprocess.Popen([find_program(), *arguments], env=environment, **pipes)
    except OSError as error:
        raise PlanformError(f"Planform could not be started: {error}") from error


class Call(Future[Json]):
    def __init__(self, number: int) -> None:
        super().__init__()
        self.number = number
        self.progress: Json = {}


class Child:
    def __init__(self) -> None:
        self.process = start("serve", stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.numbers = itertools.count()
        self.lock = threading.Lock()
        self.calls: dict[int, Call] = {}
        self.stopped = False
        threading.Thread(target=self.listen, daemon=True).start()
        atexit.register(self.process.kill)

    def listen(self) -> None:
        try:
            for line in self.process.stdout or ():
                self.hear(json.loads(line))
        finally:
            self.process.kill()
            self.process.wait()
            with self.lock:
                self.stopped = True
            self.abandon()

    def hear(self, message: Json) -> None:
        if "params" in message:
            self.calls[message["params"]["id"]].progress = message["params"]
        elif "error" in message:
            # A request that is too long to read is refused with no id, and it is the latest.
            number = max(self.calls) if message["id"] is None else message["id"]
            self.calls.pop(number).set_exception(PlanformError(message["error"]["message"]))
        else:
            self.calls.pop(message["id"]).set_result(message["result"])

    def abandon(self) -> None:
        while self.calls:
            self.calls.popitem()[1].set_exception(PlanformError("Planform stopped unexpectedly. Try again."))

    def send(self, message: Json) -> None:
        assert self.process.stdin
        with suppress(BrokenPipeError):  # The listener then fails every call.
            self.process.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
            self.process.stdin.flush()

    def begin(self, method: str, params: Json) -> Call:
        call = Call(next(self.numbers))
        with self.lock:
            self.calls[call.number] = call
            if self.stopped:
                self.abandon()
        self.send({"id": call.number, "method": method, "params": params})
        return call


child: Child | None = None


def begin(method: str, **params: Any) -> Call:
    """Returns at once. The child is started if it is not running."""
    global child
    if not child or child.stopped:
        child = Child()
    return child.begin(method, params)


def cancel(call: Call) -> None:
    if child and not call.done():
        child.send({"method": "cancel", "params": {"id": call.number}})
