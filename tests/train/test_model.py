"""The forward pass against transformers, and int8 against float32."""

import pytest
import torch
from transformers import AutoConfig, AutoModelForCausalLM

from engine.train.backbone import load_backbone
from engine.train.model import Model, attend_padded

TOKENS = torch.arange(5, 45)
LLAMA3_ROPE = {
    "rope_type": "llama3",
    "rope_theta": 5000.0,
    "factor": 8.0,
    "low_freq_factor": 1.0,
    "high_freq_factor": 4.0,
    "original_max_position_embeddings": 64,
}


def adapted(folder, precision="float32"):
    torch.manual_seed(1)
    model = Model(load_backbone(str(folder)), precision)
    for parameter in model.lora().values():
        torch.nn.init.normal_(parameter, std=0.05)
    return model


def states(model, lengths, tokens=TOKENS):
    return model(model.embedding[tokens].float(), lengths)


@pytest.mark.parametrize(
    ("family", "options"),
    [
        ("llama", {"tie_word_embeddings": True}),
        ("llama", {"rope_parameters": LLAMA3_ROPE}),
        ("qwen2", {"tie_word_embeddings": True}),
        ("qwen3", {"head_dim": 64}),
    ],
)
def test_forward_agrees_with_transformers_on_merged_sharded_weights(tmp_path, family, options):
    sizes = {"hidden_size": 128, "intermediate_size": 192, "num_attention_heads": 4, "num_key_value_heads": 2}
    config = AutoConfig.for_model(family, vocab_size=64, num_hidden_layers=2, **sizes, **options)
    torch.manual_seed(0)
    reference = AutoModelForCausalLM.from_config(config)
    for parameter in reference.parameters():
        parameter.data += 0.05 * torch.randn_like(parameter)
    reference.save_pretrained(tmp_path, max_shard_size="500KB")
    assert len(list(tmp_path.glob("*.safetensors"))) > 1
    model = adapted(tmp_path)
    lora = model.lora()
    for name, weight in reference.state_dict().items():
        if name.endswith("_proj.weight"):
            weight += lora[name.replace("weight", "lora_b")] @ lora[name.replace("weight", "lora_a")]
    expected = reference(TOKENS[None]).logits[0]
    torch.testing.assert_close(states(model, [40]) @ model.head.T, expected, atol=1e-4, rtol=1e-4)


def test_packing_does_not_leak_across_sequences(llama):
    model = adapted(llama)
    apart = torch.cat([states(model, [7], TOKENS[:7]), states(model, [33], TOKENS[7:])])
    torch.testing.assert_close(states(model, [7, 33]), apart, atol=1e-4, rtol=1e-4)


def test_padded_attention_is_the_same(llama):
    qkv = (torch.randn(40, 4, 64), torch.randn(40, 2, 64), torch.randn(40, 2, 64))
    torch.testing.assert_close(attend_padded(qkv, [7, 30, 3]), adapted(llama).attend_each(qkv, [7, 30, 3]))


def test_int8_gradient_points_the_same_way(llama):
    def gradient(precision):
        model = adapted(llama, precision)
        loss = torch.nn.functional.cross_entropy(
            states(model, [7, 33]) @ model.head[:64].float().T, TOKENS + 1
        )
        return torch.cat([part.flatten() for part in torch.autograd.grad(loss, list(model.parameters()))])

    assert torch.cosine_similarity(gradient("int8"), gradient("float32"), dim=0) > 0.99
