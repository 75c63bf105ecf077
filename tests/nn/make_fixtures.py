"""Writes fixtures/: the tokens and logits that transformers gives for the backbone and for tiny models.

Run it with torch and transformers installed, when the backbone or the cases change. Arguments name the
fixtures to write, of tokens, layouts and logits.
"""

import json
import random
import sys
from pathlib import Path

import numpy as np
import tiny_models
import torch
from huggingface_hub import hf_hub_download
from transformers import AutoModelForCausalLM, AutoTokenizer, PreTrainedTokenizerFast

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

SPLIT_TEXTS = [
    "IT'S We'Ll I'D they'\u017f 'Re'VE",
    "1234567 12.3456mm ١٢٣٤",
    "a.\r\n\r\nb !?\n \n  c\t\td (e \u180ef",
    "A\u030a \u212b \u2126 \u1112\u1161\u11ab o\u0323\u0302 o\u0302\u0323",
    "the hypotenuse hypotenuses zqzq",
]
CHAT = [
    {"role": "system", "content": "You write plans."},
    {"role": "user", "content": "A 20 mm cube"},
    {"role": "assistant", "content": "step cube\n  side = 20 mm"},
    {"role": "user", "content": "\nNow Ø5 thru."},
]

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


def chat_tokens(tokenizer):
    tokenizer.split_special_tokens = False
    return tokenizer.apply_chat_template(CHAT, add_generation_prompt=True, return_dict=False)


def write_tokens():
    tokenizer = load_tokenizer()
    rng = random.Random(1)
    texts = TEXTS + ["".join(rng.choices(PIECES, k=20)) for _ in range(60)]
    cases = [[text, tokenizer.encode(text)] for text in texts]
    tokenizer.chat_template = AutoTokenizer.from_pretrained(REPOSITORY, revision=REVISION).chat_template
    write("tokens.json", cases=cases, chats=[chat_tokens(tokenizer)])

    texts = SPLIT_TEXTS + texts[:40]
    trained = tiny_models.train_merges(2 * SPLIT_TEXTS[:-1] + texts[len(SPLIT_TEXTS) :])
    for name, make in (("qwen", tiny_models.qwen_tokenizer), ("llama3", tiny_models.llama3_tokenizer)):
        tokenizer = make(*trained)
        cases = [[text, tokenizer.encode(text, split_special_tokens=True)] for text in texts]
        file = json.loads(tokenizer.backend_tokenizer.to_str())
        write(f"{name}.json", file=[file], cases=cases, chats=[chat_tokens(tokenizer)])


def write_layouts():
    write("layouts.json", layouts=[tiny_models.describe_layout(name) for name in tiny_models.LAYOUTS])


def write_logits():
    model = AutoModelForCausalLM.from_pretrained(REPOSITORY, revision=REVISION, dtype=torch.float32)
    tokens = load_tokenizer().encode(PASSAGE)
    plain = top_logits(model, tokens, 1)
    merge_adapter(model)
    adapted = top_logits(model, tokens, ADAPTER_TOKEN_STEP)
    write("logits.json", passages=[tokens], plain=plain, adapted=adapted)


@torch.no_grad()
def main():
    writers = {"tokens": write_tokens, "layouts": write_layouts, "logits": write_logits}
    for name in sys.argv[1:] or writers:
        writers[name]()


if __name__ == "__main__":
    main()
