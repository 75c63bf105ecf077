"""Trains an adapter and its heads. Repeat a command to resume it."""

import argparse
import sys
from functools import partial
from pathlib import Path
from string import digits

import torch

from .backbone import load_backbone, load_tokenizer
from .data import Dataset
from .heads import ABLATIONS, Heads
from .loop import train
from .machine import best_precision, keep_freed_memory
from .model import PRECISIONS, Model
from .options import make_parser, parse
from .planner import Planner
from .schedule import Schedule
from .storage import read_adapter
from .team import Team, join_team
from .trainer import CHECKPOINT, Trainer
from .unplanned import drop_plan


def parse_options(arguments: list[str]) -> argparse.Namespace:
    parser = make_parser("engine.train", __doc__, 1.2e-3)
    add = parser.add_argument
    add("--data", type=Path, required=True, help="shuffled sequences from `planform transcribe`")
    add("--test", type=Path, help="other sequences, to be scored at the end")
    add("--model", default="HuggingFaceTB/SmolLM2-360M-Instruct", help="hub name or directory")
    add("--row-tokens", type=int, default=1024, help="tokens a step and process (default: %(default)s)")
    add("--precision", choices=PRECISIONS, help="of frozen products (default: the fastest here)")
    add("--without", choices=ABLATIONS, help="an ablation, for --test only: Planform cannot run it")
    add("--no-compile", action="store_true", help="on a CPU, run slower but without a C++ compiler")
    return parse(parser, arguments)


def prepare(options: argparse.Namespace, team: Team) -> Trainer:
    tokenizer = load_tokenizer(options.model)
    data = Dataset(
        options.data, partial(drop_plan, tokenizer=tokenizer) if options.without == "plan" else dict
    )
    data.vocabulary.update(tokenizer.encode(digit, add_special_tokens=False).ids[0] for digit in digits)
    precision = options.precision or best_precision(team.device)
    torch.manual_seed(0)
    model = Model(load_backbone(options.model), precision)
    heads = Heads(data.labels, model.embedding.shape[1], options.without) if data.labels else None
    if heads:
        heads.imitate_text(model.embedding, model.head, torch.tensor(sorted(data.vocabulary)), tokenizer)
    if team.device == "cpu" and not options.no_compile:
        model.compile_layers()
    trainer = Trainer(Planner(model, heads).to(team.device), data, options.row_tokens, team)
    if (options.run / CHECKPOINT).exists():
        trainer.resume(options.run)
    elif options.start:
        trainer.adopt(read_adapter(options.start))
    options.run.mkdir(parents=True, exist_ok=True)
    if team.leads:
        print(
            f"{len(data.lines)} pairs, vocabulary {len(trainer.vocabulary)}, {precision} on {team.size} x"
            f" {options.device}, from step {trainer.progress.step} and pair {trainer.progress.cursor}",
            flush=True,
        )
    return trainer


def main(arguments: list[str]) -> int:
    options = parse_options(arguments)
    keep_freed_memory()
    with join_team(options.device) as team:
        try:
            trainer = prepare(options, team)
            test = options.test and Dataset(options.test, trainer.data.rewrite)
        except (OSError, ValueError) as error:
            print(f"error: {error}", file=sys.stderr)
            return 1
        status = train(trainer, Schedule(options.lr, options.steps, options.minutes or 0.0), options.run)
        team.wait()
        if test and team.leads and not status:
            print(f"{options.test}: {trainer.count_right(test)} of {len(test.lines)} right")
        return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
