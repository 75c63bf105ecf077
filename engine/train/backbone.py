"""Reads a Llama, Qwen2 or dense Qwen3 checkpoint in the Hugging Face layout."""

import json
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import hf_hub_download, try_to_load_from_cache
from huggingface_hub.errors import EntryNotFoundError
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor

FAMILIES = ("llama", "qwen2", "qwen3")


@dataclass(frozen=True)
class Backbone:
    layers: int
    head_size: int
    norm_epsilon: float
    tied: bool  # the vocabulary head is the embedding
    frequencies: Tensor  # of the rotary positions, [head size / 2]
    weights: dict[str, Tensor]


def locate(model: str, name: str) -> str:
    """Finds a file of `model`, a directory or a hub name, and downloads it only if it is not cached."""
    if Path(model).is_dir():
        return str((Path(model) / name).resolve(strict=True))
    cached = try_to_load_from_cache(model, name)
    return cached if isinstance(cached, str) else hf_hub_download(model, name)


def load_weights(model: str) -> dict[str, Tensor]:
    try:
        return load_file(locate(model, "model.safetensors"))
    except (FileNotFoundError, EntryNotFoundError):
        index = json.loads(Path(locate(model, "model.safetensors.index.json")).read_text())
    shards = sorted(set(index["weight_map"].values()))
    return {name: value for shard in shards for name, value in load_file(locate(model, shard)).items()}


def rotary_frequencies(config: dict[str, Any], head_size: int) -> Tensor:
    rope = {**config, **(config.get("rope_scaling") or {}), **config.get("rope_parameters", {})}
    frequencies: Tensor = rope["rope_theta"] ** -(torch.arange(0, head_size, 2) / head_size)
    kind = rope.get("rope_type", rope.get("type", "default"))
    if kind == "default":
        return frequencies
    if kind != "llama3":
        raise ValueError(f"rotary positions of type {kind} are not supported")
    turns = frequencies * rope["original_max_position_embeddings"] / math.tau
    kept = (turns - rope["low_freq_factor"]) / (rope["high_freq_factor"] - rope["low_freq_factor"])
    return torch.lerp(frequencies / rope["factor"], frequencies, kept.clamp(0, 1))


def load_backbone(model: str) -> Backbone:
    config = json.loads(Path(locate(model, "config.json")).read_text())
    if config.get("model_type") not in FAMILIES or config.get("use_sliding_window"):
        raise ValueError(f"{model} is not a Llama, a Qwen2 or a dense Qwen3 with full attention")
    head_size = config.get("head_dim") or config["hidden_size"] // config["num_attention_heads"]
    return Backbone(
        layers=config["num_hidden_layers"],
        head_size=head_size,
        norm_epsilon=config["rms_norm_eps"],
        tied=config.get("tie_word_embeddings", False),
        frequencies=rotary_frequencies(config, head_size),
        weights=load_weights(model),
    )


def load_tokenizer(model: str) -> Tokenizer:
    tokenizer: Tokenizer = Tokenizer.from_file(locate(model, "tokenizer.json"))
    return tokenizer
