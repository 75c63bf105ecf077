"""The options that both trainers take."""

import argparse
from pathlib import Path

import torch


def make_parser(module: str, description: str | None, rate: float) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=f"python -m {module}", description=description)
    length = parser.add_mutually_exclusive_group(required=True)
    length.add_argument("--minutes", type=float, help="total training time, including that already spent")
    length.add_argument("--steps", type=int, help="total steps, including those already taken")
    add = parser.add_argument
    add("--run", type=Path, required=True, help="directory for the checkpoint and the weights")
    add("--lr", type=float, default=rate, help="peak learning rate (default: %(default)s)")
    add("--from", dest="start", type=Path, metavar="WEIGHTS", help="what a new run starts from")
    add("--device", default="cuda" if torch.cuda.is_available() else "cpu")
    return parser


def parse(parser: argparse.ArgumentParser, arguments: list[str]) -> argparse.Namespace:
    options = parser.parse_args(arguments)
    for name, value in vars(options).items():
        if type(value) in (int, float) and not value > 0:
            parser.error(f"--{name.replace('_', '-')} must be above zero")
    return options
