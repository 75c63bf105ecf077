"""Trains the decoder that reads pictures. Repeat a command to resume it."""

import argparse
import sys
from dataclasses import astuple
from pathlib import Path

import numpy as np
import torch

from ..loop import train
from ..machine import best_precision, keep_freed_memory
from ..options import make_parser, parse
from ..schedule import Schedule
from ..storage import read_adapter
from ..team import Team, join_team
from ..trainer import CHECKPOINT
from .data import Pictures, make_batch
from .encoder import Encoder
from .trainer import Marks, Trainer

TESTED_AT_ONCE = 64


def parse_options(arguments: list[str]) -> argparse.Namespace:
    parser = make_parser("engine.train.pictures", __doc__, 2.5e-3)
    add = parser.add_argument
    add(
        "--data", type=Path, nargs="+", required=True, help="folders of rendered, translated or real pictures"
    )
    add("--test", type=Path, help="another folder, to be scored at the end")
    add("--encoder", default="facebook/dinov2-small", help="a DINOv2's hub name or directory")
    add("--layers", type=int, default=6, help="of the encoder that are used (default: %(default)s)")
    add("--parts", type=int, default=48, help="a step and process, with all their pictures")
    add("--without", choices=("contrast", "photos"), action="append", default=[], help="an ablation")
    return parse(parser, arguments)


def prepare(options: argparse.Namespace, team: Team) -> Trainer:
    dtype = torch.float32 if best_precision(team.device) == "float32" else torch.bfloat16
    encoder = Encoder(options.encoder, options.layers, team.device, dtype)
    for folder in options.data[team.rank :: team.size] if team.size > 1 else []:
        Pictures([folder], encoder, lambda _: False)  # Each process encodes its share of the folders.
    team.wait()
    data = Pictures(options.data, encoder, lambda s: s.domain != "photo" or "photos" not in options.without)
    torch.manual_seed(0)
    trainer = Trainer(encoder, data, options.parts, "contrast" not in options.without, team)
    if (options.run / CHECKPOINT).exists():
        trainer.resume(options.run)
    elif options.start:
        trainer.decoder.adopt(read_adapter(options.start))
    options.run.mkdir(parents=True, exist_ok=True)
    if team.leads:
        print(f"{len(data.parts)} parts on {team.size} x {options.device}, from step {trainer.progress.step}")
    return trainer


@torch.no_grad()
def report(trainer: Trainer, test: Pictures) -> None:
    samples = [sample for part in test.parts for sample in part if len(sample.rows)]
    for domain in sorted({sample.domain for sample in samples}):
        own = sorted((sample for sample in samples if sample.domain == domain), key=lambda s: len(s.rows))
        batches = (own[i : i + TESTED_AT_ONCE] for i in range(0, len(own), TESTED_AT_ONCE))
        counts = [astuple(trainer.score(make_batch(batch, trainer.team.device))[1]) for batch in batches]
        marks = Marks(*np.sum(counts, 0))
        print(
            f"{domain}: {len(own)} pictures, commands {marks.right_commands / marks.commands:.1%},"
            f" values {marks.right_values / marks.values:.1%}, whole {marks.right_parts / len(own):.1%}"
        )


def main(arguments: list[str]) -> int:
    options = parse_options(arguments)
    keep_freed_memory()
    with join_team(options.device) as team:
        try:
            trainer = prepare(options, team)
            test = team.leads and options.test and Pictures([options.test], trainer.encoder, lambda _: True)
        except (OSError, ValueError) as error:
            print(f"error: {error}", file=sys.stderr)
            return 1
        status = train(trainer, Schedule(options.lr, options.steps, options.minutes or 0.0), options.run)
        team.wait()
        if test and not status:
            report(trainer, test)
        return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
