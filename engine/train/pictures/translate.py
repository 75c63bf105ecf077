"""Repaints a folder's CAD views as photos that keep their edges. Repeat a command to resume it."""

import argparse
import json
import random
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import torch
from PIL import Image, ImageFilter
from torch.nn import functional

from .data import INDEX

SOURCES = ("outlined", "shaded")
FILES_A_FOLDER = 1000
FAINT, STRONG = 1.5, 4.0  # grey levels a pixel of the enlarged picture, for an edge to go on and to start
LONGEST_FAINT_EDGE = 32  # pixels
MATERIALS = (
    "3D-printed grey plastic",
    "3D-printed white plastic",
    "orange plastic",
    "blue plastic",
    "machined aluminium",
    "brushed steel",
    "brass",
    "wooden",
)
GROUNDS = ("a wooden desk", "a sheet of paper", "a workbench", "a cutting mat", "a grey cloth")
UNWANTED = "drawing, render, outline, text, hands, several objects"

# Takes edges, a prompt and a seed. Gives nothing for a picture that the pipeline withholds.
Painter = Callable[[Image.Image, str, int], Image.Image | None]


def find_edges(picture: Image.Image, side: int) -> Image.Image:
    """Canny's edges, white on black."""
    large = picture.convert("L").resize((side, side), Image.Resampling.BICUBIC)
    down, across = np.gradient(np.asarray(large.filter(ImageFilter.GaussianBlur(1)), np.float32))
    slope = np.hypot(down, across)
    eighth = np.round(np.arctan2(down, across) / (np.pi / 4)) % 4
    crest = np.zeros_like(slope, bool)
    for n, (y, x) in enumerate([(0, 1), (1, 1), (1, 0), (1, -1)]):
        before, after = np.roll(slope, (y, x), (0, 1)), np.roll(slope, (-y, -x), (0, 1))
        crest |= (eighth == n) & (slope > before) & (slope >= after)
    faint, edges = (torch.from_numpy(crest & (slope > least)).float()[None] for least in (FAINT, STRONG))
    for _ in range(LONGEST_FAINT_EDGE):
        edges = functional.max_pool2d(edges, 3, 1, 1) * faint
    return Image.fromarray(edges[0].numpy() > 0).convert("RGB")


def load_painter(options: argparse.Namespace) -> Painter:
    # This import takes seconds, which a mistake in the options should not cost.
    from diffusers import AutoPipelineForText2Image, ControlNetModel

    dtype = torch.float16 if options.device.startswith("cuda") else torch.float32
    controlnet = ControlNetModel.from_pretrained(options.controlnet, dtype=dtype)
    pipeline = AutoPipelineForText2Image.from_pretrained(
        options.diffusion, controlnet=controlnet, dtype=dtype
    ).to(options.device)
    pipeline.set_progress_bar_config(disable=True)

    def paint(edges: Image.Image, prompt: str, seed: int) -> Image.Image | None:
        result = pipeline(
            prompt,
            image=edges,
            negative_prompt=UNWANTED,
            num_inference_steps=options.steps,
            generator=torch.Generator().manual_seed(seed),
        )
        return None if any(getattr(result, "nsfw_content_detected", None) or []) else result.images[0]

    return paint


def read_index(path: Path) -> list[dict[str, Any]]:
    entries = []
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
        try:
            if line.strip():
                entry = json.loads(line)
                entries.append(entry | {key: entry[key] for key in ("part", "image", "domain", "rows")})
        except (KeyError, TypeError, ValueError) as error:
            raise ValueError(f"{path}, line {number}: {error!r}") from error
    return entries


def list_work(source: Path, out: Path) -> list[tuple[str, dict[str, Any]]]:
    """The entries that are still to be translated, each after its new file's name."""
    entries = [entry for entry in read_index(source / INDEX) if entry["domain"] in SOURCES and entry["rows"]]
    if not entries:
        raise ValueError(f"{source / INDEX} lists no outlined or shaded picture with rows")
    work = {f"{n // FILES_A_FOLDER:03}/{n:06}.jpg": entry for n, entry in enumerate(entries)}
    for done in read_index(out / INDEX) if (out / INDEX).exists() else []:
        if done != work.pop(done["image"], {}) | {"image": done["image"], "domain": "translated"}:
            raise ValueError(f"{out} holds other pictures; choose a new folder")
    return list(work.items())


def translate(options: argparse.Namespace) -> None:
    work = list_work(options.data, options.out_dir)
    paint = load_painter(options)
    for name, entry in work:
        chance = random.Random(f"{options.seed} {name}")
        prompt = f"a photo of a {chance.choice(MATERIALS)} mechanical part on {chance.choice(GROUNDS)}"
        with Image.open(options.data / entry["image"]) as picture:
            edges, size = find_edges(picture, options.side), picture.size
        photo = paint(edges, options.prompt or prompt, chance.getrandbits(32))
        if photo is None:
            print(f"skipped {entry['image']}: the pipeline withheld its picture", file=sys.stderr)
            continue
        (options.out_dir / name).parent.mkdir(parents=True, exist_ok=True)
        photo.resize(size, Image.Resampling.BOX).save(options.out_dir / name, quality=95)
        with (options.out_dir / INDEX).open("a") as index:
            index.write(json.dumps(entry | {"image": name, "domain": "translated"}) + "\n")
        print(name, flush=True)


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="python -m engine.train.pictures.translate", description=__doc__)
    add = parser.add_argument
    add("--data", type=Path, required=True, help="a folder from planform dataset --pictures")
    add("--out-dir", type=Path, required=True, help="for the translated pictures and their index")
    add("--controlnet", required=True, help="a Canny ControlNet's hub name or directory")
    add("--diffusion", required=True, help="the hub name or directory of the model that it controls")
    add("--prompt", help="in place of a random material and table")
    add("--side", type=int, default=512, help="pixels that the model paints (default: %(default)s)")
    add("--steps", type=int, default=20, help="of denoising (default: %(default)s)")
    add("--seed", type=int, default=1)
    add("--device", default="cuda" if torch.cuda.is_available() else "cpu")
    options = parser.parse_args(arguments)
    if options.steps < 1 or options.side < 8 or options.side % 8:
        parser.error("--steps must be above zero, and --side a multiple of 8")
    try:
        translate(options)
    except (OSError, ValueError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
