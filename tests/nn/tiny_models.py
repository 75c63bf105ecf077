"""Tiny models and tokenizers in each supported layout, as transformers saves and runs them."""

import json
import tempfile
from pathlib import Path

import torch
from safetensors import safe_open
from tokenizers import Tokenizer, models, pre_tokenizers, trainers
from transformers import AutoConfig, AutoModelForCausalLM, PreTrainedTokenizerFast, Qwen2Tokenizer
from transformers.convert_slow_tokenizer import TikTokenConverter, bytes_to_unicode

SIZES = {
    "vocab_size": 24,
    "hidden_size": 128,
    "intermediate_size": 192,
    "num_hidden_layers": 2,
    "num_attention_heads": 2,
    "num_key_value_heads": 1,
    "max_position_embeddings": 512,
}
LLAMA3_ROPE = {
    "rope_type": "llama3",
    "rope_theta": 500000.0,
    "factor": 8.0,
    "low_freq_factor": 1.0,
    "high_freq_factor": 4.0,
    "original_max_position_embeddings": 64,
}
QWEN_ROPE = {"rope_type": "default", "rope_theta": 1e6}
LAYOUTS = {
    "llama3-sharded": {"model_type": "llama", "rope_parameters": LLAMA3_ROPE},
    "llama3-older-config": {
        "model_type": "llama",
        "rope_parameters": LLAMA3_ROPE,
        "tie_word_embeddings": True,
    },
    "llama-biased": {"model_type": "llama", "attention_bias": True, "mlp_bias": True, "head_dim": 128},
    "qwen2-older-config": {"model_type": "qwen2", "rope_parameters": QWEN_ROPE, "tie_word_embeddings": True},
    "qwen3-sharded": {
        "model_type": "qwen3",
        "rope_parameters": QWEN_ROPE,
        "num_attention_heads": 4,
        "num_key_value_heads": 2,
        "head_dim": 128,
    },
}
TOKENS = [(7 * i + i * i) % SIZES["vocab_size"] for i in range(40)]
OUTPUTS_KEPT = 2

# What the publishers' templates come to, without tools, dates or a default system prompt.
QWEN3_TEMPLATE = (
    "{% for m in messages %}{{ '<|im_start|>' + m.role + '\n' + m.content + '<|im_end|>\n' }}{% endfor %}"
    "{{ '<|im_start|>assistant\n<think>\n\n</think>\n\n' }}"
)
LLAMA3_TEMPLATE = (
    "<|begin_of_text|>{% for m in messages %}"
    "{{ '<|start_header_id|>' + m.role + '<|end_header_id|>\n\n' + m.content + '<|eot_id|>' }}{% endfor %}"
    "{{ '<|start_header_id|>assistant<|end_header_id|>\n\n' }}"
)


def seeded(name, shape):
    """The values that pf_test_write_tiny() gives the tensor."""
    state = 0
    for byte in name.encode():
        state = (state * 31 + byte) % 2**32
    steps = []
    for _ in range(shape.numel()):
        state = (state * 1664525 + 1013904223) % 2**32
        steps.append((state >> 25) - 64)
    values = torch.tensor(steps).reshape(shape)
    return 1 + values / 128 if name.endswith("norm.weight") else values / 512


def as_transformers_4(config):
    rope = config.pop("rope_parameters")
    config.pop("layer_types", None)
    config["rope_theta"] = rope.pop("rope_theta")
    config["rope_scaling"] = None if rope["rope_type"] == "default" else rope


def list_shapes(path):
    with safe_open(path, "pt") as file:
        return {name: file.get_slice(name).get_shape() for name in sorted(file.keys())}


def rounded(values):
    return [round(value, 5) for value in values[0, -OUTPUTS_KEPT:].flatten().tolist()]


def describe_layout(name):
    model = AutoModelForCausalLM.from_config(AutoConfig.for_model(**SIZES | LAYOUTS[name]))
    for tensor_name, parameter in model.named_parameters():
        parameter.copy_(seeded(tensor_name, parameter.shape))
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        model.save_pretrained(folder, max_shard_size="800KB" if "sharded" in name else "1GB")
        config = json.loads((folder / "config.json").read_text())
        if "older" in name:
            as_transformers_4(config)
            (folder / "config.json").write_text(json.dumps(config))
        files = {path.name: list_shapes(path) for path in sorted(folder.glob("*.safetensors"))}
        model = AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32)
        output = model(torch.tensor([TOKENS]), output_hidden_states=True)
    outputs = {"logits": rounded(output.logits), "states": rounded(output.hidden_states[-1])}
    return {"name": name, "config": config, "files": files, "tokens": TOKENS} | outputs


def train_merges(texts):
    """Trained on whole texts, so that a word which is cut in the wrong place gets other tokens."""
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False)
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    trainer = trainers.BpeTrainer(vocab_size=700, initial_alphabet=alphabet, show_progress=False)
    tokenizer.train_from_iterator(texts, trainer)
    model = json.loads(tokenizer.to_str())["model"]
    return model["vocab"], [tuple(merge) for merge in model["merges"]]


def qwen_tokenizer(vocabulary, merges):
    tokenizer = Qwen2Tokenizer(vocab=vocabulary, merges=merges, chat_template=QWEN3_TEMPLATE)
    tokenizer.add_tokens(["<|im_start|>", "<|im_end|>"], special_tokens=True)
    tokenizer.add_tokens(["<think>", "</think>"])
    return tokenizer


def llama3_tokenizer(vocabulary, _merges):
    byte_of = {letter: byte for byte, letter in bytes_to_unicode().items()}
    ranks = {bytes(byte_of[letter] for letter in token): rank for token, rank in vocabulary.items()}
    # No merge leads to the first of these. In the others, a merge makes a pair that outranks it.
    for token in (b" hypotenuse", b"zqz", b"zq"):
        ranks[token] = len(ranks)
    specials = ["<|begin_of_text|>", "<|start_header_id|>", "<|end_header_id|>", "<|eot_id|>"]
    converter = TikTokenConverter(extra_special_tokens=specials)
    converter.load_tiktoken_bpe = lambda _: ranks
    return PreTrainedTokenizerFast(tokenizer_object=converter.converted(), chat_template=LLAMA3_TEMPLATE)
