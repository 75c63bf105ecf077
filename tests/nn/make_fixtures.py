"""Writes fixtures/: the tokens and logits that transformers gives for the backbone.

Run it with torch and transformers installed, when the backbone or the cases change.
"""

import json
import random
from pathlib import Path

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from transformers import AutoModelForCausalLM, PreTrainedTokenizerFast

REPOSITORY = "HuggingFaceTB/SmolLM2-360M-Instruct"
REVISION = "a10cc1512eabd3dde888204e902eca88bddb4951"
FIXTURES = Path(__file__).parent / "fixtures"

ADAPTER_RANK = 4
ADAPTER_TOKEN_STEP = 13
PROJECTIONS = [f"self_attn.{name}_proj" for name in "qkvo"] + [
    f"mlp.{name}_proj" for name in ("gate", "up", "down")
]
LOGITS_KEPT = 5

TEXTS = [
    "",
    "A plate 100 x 60.5 mm, with 4 M5 holes",
    'Ø12 ±0.05 at 45°, ½ in \u00d7 3/16", 10 mm², 5 µm, ⌀8 \u2013 Ⅻ ٣٤ \uff15',
    "it's we'll I'M they've o'clock ''d don\u2019t",
    "a  12\n  3   b \n\n\t c\r\n  ",
    "<|im_start|>user\nhi<|im_end|><|endoftext|>",
    "Größe façade e\u0301 пластина πλάκα 直径十毫米 ねじ 나사 لوحة לוח प्लेट แผ่น",
    "👩\u200d🔧 🔩🇩🇪 \U0001d7d7\U0001d400 \U0010ffff",
    "a\u00a0\u00a0b\u2003 c\u2028\u0085d \u180e e\u200b\ufeff \x1c\x1f f",
    "a\x04b \x06\x13 in\x1dg \x7f",
    "=" * 70 + " " * 40 + "a" * 41,
]
PIECES = [*"  \n\t'sdtx019.-_\"é²中\u0301\u00a0\u3000\x04🔩", "'ll", "re", " the", "mm", "  "]

PASSAGE = """A base plate 100 mm long, 60 mm wide and 8 mm thick, with four M5 holes.
step plate "Base plate"
  length = 100 mm
  width = 60 mm
  thickness = 8 mm
  sketch XY
  rectangle length width
  extrude thickness new

step holes "Four mounting holes"
  hole_diameter = clearance(M5)
  inset = width / 6
  sketch plate.top
  circle hole_diameter at corners inset inset
  extrude through cut
"""


def load_tokenizer():
    # AutoTokenizer in transformers 5 leaves out the file's Digits step.
    path = hf_hub_download(REPOSITORY, "tokenizer.json", revision=REVISION)
    return PreTrainedTokenizerFast(tokenizer_file=path, split_special_tokens=True)


def merge_adapter(model):
    """Adds the adapter that pf_test_write_adapter() writes."""
    state = 1

    def factor(rows, columns):
        nonlocal state
        halves = []
        for _ in range(rows * columns):
            state = (state * 1664525 + 1013904223) % 2**32
            halves.append((state >> 16 & 0x87FF) | 0x2000)
        values = np.array(halves, np.uint16).view(np.float16)
        return torch.from_numpy(values).float().reshape(rows, columns)

    for layer in model.model.layers:
        for name in PROJECTIONS:
            weight = layer.get_submodule(name).weight
            lora_a = factor(ADAPTER_RANK, weight.shape[1])
            weight += factor(weight.shape[0], ADAPTER_RANK) @ lora_a


def top_logits(model, tokens, token_step):
    """For each position, the indices and values of the largest logits."""
    top = model(torch.tensor([tokens])).logits[0, :, ::token_step].topk(LOGITS_KEPT)
    return [
        [indices, [round(value, 4) for value in values]]
        for indices, values in zip(top.indices.tolist(), top.values.tolist(), strict=True)
    ]


def write(name, **lists):
    members = [f'"{key}": [\n' + ",\n".join(map(json.dumps, rows)) + "\n]" for key, rows in lists.items()]
    FIXTURES.mkdir(exist_ok=True)
    (FIXTURES / name).write_text("{" + ",\n".join(members) + "}\n")


@torch.no_grad()
def main():
    tokenizer = load_tokenizer()
    rng = random.Random(1)
    texts = TEXTS + ["".join(rng.choices(PIECES, k=20)) for _ in range(60)]
    write("tokens.json", cases=[[text, tokenizer.encode(text)] for text in texts])

    model = AutoModelForCausalLM.from_pretrained(REPOSITORY, revision=REVISION, dtype=torch.float32)
    tokens = tokenizer.encode(PASSAGE)
    plain = top_logits(model, tokens, 1)
    merge_adapter(model)
    adapted = top_logits(model, tokens, ADAPTER_TOKEN_STEP)
    write("logits.json", passages=[tokens], plain=plain, adapted=adapted)


if __name__ == "__main__":
    main()
