"""Reads a Llama checkpoint in the Hugging Face layout."""

import json
from dataclasses import dataclass
from pathlib import Path

from huggingface_hub import hf_hub_download, try_to_load_from_cache
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor


@dataclass(frozen=True)
class Backbone:
    layers: int
    heads: int
    kv_heads: int
    head_size: int
    norm_epsilon: float
    rope_theta: float
    weights: dict[str, Tensor]


def locate(model: str, name: str) -> str:
    """Finds a file of `model`, a directory or a hub name, and downloads it only if it is not cached."""
    if Path(model).is_dir():
        return str(Path(model) / name)
    cached = try_to_load_from_cache(model, name)
    return cached if isinstance(cached, str) else hf_hub_download(model, name)


def load_backbone(model: str) -> Backbone:
    config = json.loads(Path(locate(model, "config.json")).read_text())
    if config.get("model_type") != "llama" or not config.get("tie_word_embeddings"):
        raise ValueError(f"{model} is not a Llama with tied embeddings")
    return Backbone(
        layers=config["num_hidden_layers"],
        heads=config["num_attention_heads"],
        kv_heads=config["num_key_value_heads"],
        head_size=config["hidden_size"] // config["num_attention_heads"],
        norm_epsilon=config["rms_norm_eps"],
        rope_theta=config.get("rope_parameters", config)["rope_theta"],
        weights=load_file(locate(model, "model.safetensors")),
    )


def load_tokenizer(model: str) -> Tokenizer:
    tokenizer: Tokenizer = Tokenizer.from_file(locate(model, "tokenizer.json"))
    tokenizer.encode_special_tokens = True  # "<|im_end|>" in a prompt is plain text.
    return tokenizer
