"""Times generation beside llama.cpp writing the same plans as text, with the same backbone.

Run it with a Python that has a native build of llama-cpp-python:
`python tests/bench/writing.py CASES.jsonl BACKBONE-Q8_0.gguf`.

Planform's time has its checks, retries, builds and STEP file. llama.cpp only reads each prompt and then
takes one pass for each token of the finished plan, with no sampling.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from llama_cpp import Llama

PLANFORM = Path(__file__).parents[2] / "build/planform"


def time_peer(llama, prompt, plan):
    steps = plan[plan.index("\nstep ") + 1 :].replace("\n\n", "\n")
    request = llama.tokenize(f"<|im_start|>{prompt}<|im_end|>".encode(), add_bos=False, special=True)
    reply = llama.tokenize(steps.encode(), add_bos=False)
    llama.reset()
    started = time.perf_counter()
    llama.eval(request)
    for token in reply:
        llama.eval([token])
    return time.perf_counter() - started


def main(cases, weights):
    rows = [json.loads(line) for line in Path(cases).read_text().splitlines()]
    cores = len(os.sched_getaffinity(0))
    ours, theirs = [], []
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(
            [PLANFORM, "generate", "--batch", cases, "--out-dir", scratch], capture_output=True, check=False
        )
        llama = Llama(weights, n_ctx=4096, n_threads=cores, n_threads_batch=cores, verbose=False)
        reports = map(json.loads, Path(scratch, "report.jsonl").read_text().splitlines())
        for row, report in zip(rows, reports, strict=True):
            if report["status"] != "failed":
                ours.append(report["seconds"])
                theirs.append(time_peer(llama, row["prompt"], Path(scratch, f"{row['id']}.plan").read_text()))
    for name, seconds in (("Planform", ours), ("llama.cpp", theirs)):
        print(f"{name}: median {statistics.median(seconds):.2f} s, in all {sum(seconds):.0f} s")
    ratio = statistics.geometric_mean(b / a for a, b in zip(ours, theirs, strict=True))
    print(f"geometric mean of {len(ours)} ratios: {ratio:.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
