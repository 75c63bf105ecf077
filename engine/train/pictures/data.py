"""Folders of pictures, with their rows and their encoder's features."""

import base64
import hashlib
import json
import math
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from PIL import Image, ImageOps
from torch import Tensor

from .decoder import MASK_CELLS, VALUES, Rows
from .encoder import PATCHES, SIDE, Encoder

INDEX = "index.jsonl"
ENCODED_AT_ONCE = 16
SORTED_BATCHES = 24  # are drawn together and sorted by length, so that little is padding
MASK_SIDE = PATCHES * MASK_CELLS


@dataclass(frozen=True)
class Sample:
    part: str
    domain: str
    rows: NDArray[np.int8]  # [rows, command + values + lanes]; none if it teaches only the mask
    mask: bytes  # empty if it is not known
    features: NDArray[np.int8]


@dataclass
class Batch:
    features: Tensor
    rows: Rows
    lengths: Tensor
    parts: Tensor  # equal for pictures of one part
    masks: Tensor  # [batch, patches, cells]
    masked: Tensor  # whether a picture has a mask


def feature_step(width: int) -> float:
    """No value of a normalised patch exceeds the root of its width, so none overflows a byte."""
    return math.sqrt(width) / 127


def read_picture(path: Path) -> NDArray[np.uint8]:
    with Image.open(path) as image:
        return np.asarray(ImageOps.fit(ImageOps.exif_transpose(image).convert("RGB"), (SIDE, SIDE)))


def encode(folder: Path, images: list[str], encoder: Encoder) -> NDArray[np.int8]:
    """Keeps the features in the folder, and goes on from where an earlier run stopped."""
    key = hashlib.sha256(f"{encoder.name} {encoder.depth} {images}".encode()).hexdigest()[:12]
    shape = (len(images), PATCHES**2, encoder.width)
    size = shape[1] * shape[2]
    with (folder / f"features-{key}.bin").open("a+b") as file:
        done = file.tell() // size
        file.truncate(done * size)
        for first in range(done, len(images), ENCODED_AT_ONCE):
            pictures = np.stack([read_picture(folder / i) for i in images[first : first + ENCODED_AT_ONCE]])
            features = encoder(torch.from_numpy(pictures)) / feature_step(encoder.width)
            file.write(features.round().to("cpu", torch.int8).numpy().tobytes())
        file.flush()
        return np.asarray(np.memmap(file, np.int8, "r", shape=shape))


def read_folder(folder: Path, encoder: Encoder) -> Iterator[Sample]:
    lines = (folder / INDEX).read_text(encoding="utf-8-sig").splitlines()
    known = []
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            entry = json.loads(line)
            table = [row + lanes for row, lanes in zip(entry["rows"], entry["lanes"], strict=True)]
            rows = np.array(table, np.int8).reshape(-1, 1 + 2 * VALUES)
            mask = base64.b64decode(entry.get("mask", ""))
            known.append((entry["image"], entry["part"], entry["domain"], rows, mask))
        except (KeyError, TypeError, ValueError, OverflowError) as error:
            raise ValueError(f"{folder / INDEX}, line {number}: {error!r}") from error
    if not known:
        raise ValueError(f"{folder / INDEX} lists no pictures")
    features = encode(folder, [entry[0] for entry in known], encoder)
    for (_, part, domain, rows, mask), own in zip(known, features, strict=True):
        yield Sample(part, domain, rows, mask, own)


def make_batch(samples: list[Sample], device: str) -> Batch:
    lengths = [len(sample.rows) for sample in samples]
    table = np.zeros((len(samples), max(1, *lengths), 1 + 2 * VALUES), np.int64)
    bits = np.zeros((len(samples), MASK_SIDE**2 // 8), np.uint8)
    for i, sample in enumerate(samples):
        table[i, : lengths[i]] = sample.rows
        bits[i, : len(sample.mask)] = np.frombuffer(sample.mask, np.uint8)
    cells = np.unpackbits(bits, 1).reshape(-1, PATCHES, MASK_CELLS, PATCHES, MASK_CELLS).swapaxes(2, 3)
    parts = [sample.part for sample in samples]

    def moved(values: object) -> Tensor:
        return torch.as_tensor(values, device=device)

    rows = moved(table)
    return Batch(
        moved(np.stack([sample.features for sample in samples])),
        Rows(rows[..., 0], rows[..., 1 : 1 + VALUES], rows[..., 1 + VALUES :]),
        moved(lengths),
        moved([parts.index(part) for part in parts]),
        moved(cells.reshape(len(samples), PATCHES**2, -1)),
        moved([bool(sample.mask) for sample in samples]),
    )


class Pictures:
    """Samples by part, so that a batch has each part's views and domains together."""

    def __init__(self, folders: Collection[Path], encoder: Encoder, keep: Callable[[Sample], bool]) -> None:
        parts: dict[str, list[Sample]] = {}
        for folder in folders:
            for sample in filter(keep, read_folder(folder, encoder)):
                parts.setdefault(sample.part, []).append(sample)
        self.parts = list(parts.values())
        self.lengths = np.array([max(len(sample.rows) for sample in part) for part in self.parts])
        self._order = (-1, np.empty((0, 0), np.int64))

    def take(self, number: int, parts: int) -> list[Sample]:
        """Batch `number` of an endless series that is the same on every run."""
        parts = min(parts, len(self.parts))
        count = len(self.parts) // parts
        epoch, index = divmod(number, count)
        if self._order[0] != epoch:
            random = np.random.default_rng(epoch)
            order = random.permutation(len(self.parts))[: count * parts]
            pools = np.array_split(order, max(1, count // SORTED_BATCHES))
            order = np.concatenate([pool[np.argsort(self.lengths[pool], kind="stable")] for pool in pools])
            self._order = (epoch, random.permutation(order.reshape(count, parts)))
        return [sample for part in self._order[1][index] for sample in self.parts[part]]
