"""Writes and reads adapters and checkpoints. A crash while writing leaves the previous file intact."""

import io
import os
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import Tensor


def write_atomically(path: Path, content: bytes) -> None:
    partial = path.with_suffix(".partial")
    with partial.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)


def encode_labels(labels: list[str]) -> Tensor:
    return torch.tensor(list(" ".join(labels).encode()))


def decode_labels(codes: Tensor) -> list[str]:
    return bytes(codes.tolist()).decode().split(" ")


def stored_type(name: str, value: Tensor) -> torch.dtype:
    if not value.is_floating_point():
        return torch.int32
    return torch.float32 if name.startswith("heads.values.") else torch.float16


def write_adapter(path: Path, tensors: dict[str, Tensor]) -> None:
    stored = {name: value.detach().to("cpu", stored_type(name, value)) for name, value in tensors.items()}
    write_atomically(path, save(stored))


def read_adapter(path: Path) -> dict[str, Tensor]:
    try:
        return load_file(path)
    except SafetensorError as error:
        raise ValueError(f"{path} is not an adapter: {error}") from error


def write_checkpoint(path: Path, state: dict[str, Any]) -> None:
    buffer = io.BytesIO()
    torch.save(state, buffer)
    write_atomically(path, buffer.getvalue())


def read_checkpoint(path: Path) -> dict[str, Any]:
    state: dict[str, Any] = torch.load(path, map_location="cpu", weights_only=True)
    return state
