"""The forward pass against transformers, and int8 against float32."""

import torch
from transformers import LlamaForCausalLM

from engine.train.backbone import load_backbone
from engine.train.data import make_pair, make_row
from engine.train.model import Model

PAIRS = [make_pair([5, 6, 7], [8, 9, 10, 11]), make_pair([20, 21], list(range(30, 60)))]
VOCABULARY = torch.arange(2, 70)


def adapted(llama: str, precision: str = "float32") -> Model:
    torch.manual_seed(1)
    model = Model(load_backbone(llama), precision)
    for parameter in model.lora().values():
        torch.nn.init.normal_(parameter, std=0.05)
    return model


def test_forward_agrees_with_transformers_on_merged_weights(llama: str) -> None:
    model, reference = adapted(llama), LlamaForCausalLM.from_pretrained(llama)
    lora = model.lora()
    for name, weight in reference.state_dict().items():
        if name.endswith("_proj.weight"):
            weight += lora[name.replace("weight", "lora_b")] @ lora[name.replace("weight", "lora_a")]
    pair = PAIRS[1]
    expected = reference(torch.tensor([list(pair.tokens)])).logits[0, pair.plan_start - 1 : -1, VOCABULARY]
    torch.testing.assert_close(model(make_row([pair]), VOCABULARY), expected, atol=1e-4, rtol=1e-4)


def test_packing_does_not_leak_across_sequences(llama: str) -> None:
    model = adapted(llama)
    apart = torch.cat([model(make_row([pair]), VOCABULARY) for pair in PAIRS])
    torch.testing.assert_close(model(make_row(PAIRS), VOCABULARY), apart, atol=1e-4, rtol=1e-4)


def test_int8_gradient_points_the_same_way(llama: str) -> None:
    def gradient(precision: str) -> torch.Tensor:
        model = adapted(llama, precision)
        parts = torch.autograd.grad(model.loss(make_row(PAIRS), VOCABULARY), list(model.parameters()))
        return torch.cat([part.flatten() for part in parts])

    assert torch.cosine_similarity(gradient("int8"), gradient("float32"), dim=0) > 0.995
