"""A tiny seeded Llama with the backbone's tokenizer, and data for it."""

import shutil

import pytest
import torch
from transformers import LlamaConfig, LlamaForCausalLM

from engine.train.backbone import locate
from tests.train.tiny import PAIRS, transcribe


@pytest.fixture(scope="session")
def llama(tmp_path_factory):
    directory = tmp_path_factory.mktemp("llama")
    shutil.copy(locate("HuggingFaceTB/SmolLM2-360M-Instruct", "tokenizer.json"), directory)
    config = {
        "vocab_size": 49152,
        "hidden_size": 128,
        "intermediate_size": 192,
        "num_hidden_layers": 2,
        "num_attention_heads": 2,
        "num_key_value_heads": 1,
        "max_position_embeddings": 8192,
        "initializer_range": 0.1,
        "tie_word_embeddings": True,
    }
    torch.manual_seed(0)
    LlamaForCausalLM(LlamaConfig.from_dict(config)).save_pretrained(directory)
    return str(directory)


@pytest.fixture
def data(llama, tmp_path):
    return transcribe(llama, tmp_path, PAIRS)
