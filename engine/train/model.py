"""A frozen backbone with LoRA on every projection, run over packed rows."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from .backbone import Backbone
from .encoders import rope
from .frozen import FloatLinear, Int8Linear

RANK = 16
PRECISIONS = ("int8", "bfloat16", "float32")


@dataclass(frozen=True)
class Source:
    """The weights under one name prefix, and the precision to compute them in."""

    backbone: Backbone
    precision: str
    prefix: str

    def has(self, name: str, kind: str = "weight") -> bool:
        return f"{self.prefix}{name}.{kind}" in self.backbone.weights

    def weight(self, name: str, kind: str = "weight") -> Tensor:
        dtype = torch.float32 if self.precision == "float32" else torch.bfloat16
        return self.backbone.weights[f"{self.prefix}{name}.{kind}"].to(dtype)


class Projection(nn.Module):
    """Projections that share an input, as one product: x (W + B A)^T, with the outputs side by side."""

    def __init__(self, source: Source, *names: str) -> None:
        super().__init__()
        weights = [source.weight(name) for name in names]
        inputs = weights[0].shape[1]
        self.names = [source.prefix + name for name in names]
        self.frozen = (Int8Linear if source.precision == "int8" else FloatLinear)(torch.cat(weights))
        biases = [source.weight(name, "bias") for name in names if source.has(name, "bias")]
        self.bias = nn.Buffer(torch.cat(biases)) if biases else None
        self.a = nn.ParameterList((2 * torch.rand(RANK, inputs) - 1) * inputs**-0.5 for _ in weights)
        self.b = nn.ParameterList(torch.zeros(len(weight), RANK) for weight in weights)

    def forward(self, x: Tensor) -> list[Tensor]:
        low = (x @ torch.cat(list(self.a)).to(x.dtype).T).split(RANK, 1)
        frozen = self.frozen(x) if self.bias is None else self.frozen(x) + self.bias
        base = frozen.split([len(b) for b in self.b], 1)
        return [y + h @ b.to(x.dtype).T for y, h, b in zip(base, low, self.b, strict=True)]


class Norm(nn.Module):
    def __init__(self, source: Source, name: str) -> None:
        super().__init__()
        self.weight = nn.Buffer(source.weight(name))
        self.epsilon = source.backbone.norm_epsilon

    def forward(self, x: Tensor) -> Tensor:
        scale = torch.rsqrt(x.float().square().mean(-1, keepdim=True) + self.epsilon)
        return (x * scale * self.weight).to(self.weight.dtype)


class BeforeAttention(nn.Module):
    """From the residual [tokens, width] to queries, keys and values [tokens, heads, head size]."""

    def __init__(self, source: Source) -> None:
        super().__init__()
        self.head_size = source.backbone.head_size
        self.norm = Norm(source, "input_layernorm")
        self.qkv = Projection(source, "self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj")
        self.q_norm, self.k_norm = (
            Norm(source, name) if source.has(name) else nn.Identity()
            for name in ("self_attn.q_norm", "self_attn.k_norm")
        )

    def forward(self, x: Tensor, cos: Tensor, sin: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        q, k, v = (y.unflatten(1, (-1, self.head_size)) for y in self.qkv(self.norm(x)))
        return rope(self.q_norm(q), cos, sin), rope(self.k_norm(k), cos, sin), v.contiguous()


class AfterAttention(nn.Module):
    """Adds the attention's output, and then the MLP's, to the residual."""

    def __init__(self, source: Source) -> None:
        super().__init__()
        self.out = Projection(source, "self_attn.o_proj")
        self.norm = Norm(source, "post_attention_layernorm")
        self.gate_up = Projection(source, "mlp.gate_proj", "mlp.up_proj")
        self.down = Projection(source, "mlp.down_proj")

    def forward(self, x: Tensor, attended: Tensor) -> Tensor:
        x = torch.add(x, self.out(attended)[0])
        gate, up = self.gate_up(self.norm(x))
        return torch.add(x, self.down(functional.silu(gate) * up)[0])


class Attention(nn.Module):
    """Causal attention within one sequence. Returns [tokens, width].

    At these lengths, plain products are three times as fast on a CPU as PyTorch's fused attention.
    """

    def forward(self, q: Tensor, k: Tensor, v: Tensor) -> Tensor:
        tokens, groups, size = k.shape
        index = torch.arange(tokens, device=q.device)
        # The query heads that share keys are stacked: [groups, tokens * heads a group, size].
        q = q.mul(size**-0.5).view(tokens, groups, -1, size).transpose(0, 1).flatten(1, 2)
        scores = (q @ k.permute(1, 2, 0).contiguous()).view(groups, tokens, -1, tokens)
        weights = scores.masked_fill(index > index[:, None, None], -torch.inf).softmax(-1)
        attended = weights.flatten(1, 2) @ v.transpose(0, 1).contiguous()
        return attended.view(groups, tokens, -1).transpose(0, 1).flatten(1)


def attend_padded(qkv: tuple[Tensor, ...], lengths: list[int]) -> Tensor:
    """Attention for all sequences in one call. On a GPU, a call for each would leave it idle."""
    places = torch.arange(max(lengths), device=qkv[0].device)
    sizes = torch.tensor(lengths, device=places.device)[:, None]
    # Causal attention never looks at the padding, so any token can fill it.
    sources = sizes.cumsum(0) - sizes + places.minimum(sizes - 1)
    q, k, v = (y[sources].transpose(1, 2) for y in qkv)
    attended = functional.scaled_dot_product_attention(q, k, v, is_causal=True, enable_gqa=True)
    return attended.transpose(1, 2)[places < sizes].flatten(1)


class Model(nn.Module):
    def __init__(self, backbone: Backbone, precision: str) -> None:
        super().__init__()
        top = Source(backbone, precision, "")
        layers = [Source(backbone, precision, f"model.layers.{n}.") for n in range(backbone.layers)]
        self.frequencies = nn.Buffer(backbone.frequencies)
        self.embedding = nn.Buffer(top.weight("model.embed_tokens"))
        self.head = self.embedding if backbone.tied else nn.Buffer(top.weight("lm_head"))
        self.before = nn.ModuleList(map(BeforeAttention, layers))
        self.attention = Attention()
        self.after = nn.ModuleList(map(AfterAttention, layers))
        self.norm = Norm(top, "model.norm")

    def compile_layers(self) -> None:
        """All layers share three graphs, so this takes seconds."""
        for part in (*self.before, self.attention, *self.after):
            part.compile(fullgraph=True)

    def lora(self) -> dict[str, Tensor]:
        """Returns the trained parameters under their names in the adapter file."""
        named = {}
        for module in self.modules():
            if isinstance(module, Projection):
                for name, a, b in zip(module.names, module.a, module.b, strict=True):
                    named[f"{name}.lora_a"], named[f"{name}.lora_b"] = a, b
        return named

    def attend_each(self, qkv: tuple[Tensor, ...], lengths: list[int]) -> Tensor:
        sequences = zip(*(y.split(lengths) for y in qkv), strict=True)
        return torch.cat([self.attention(*any_length(*sequence)) for sequence in sequences])

    def forward(self, x: Tensor, lengths: list[int]) -> Tensor:
        """From the embeddings [tokens, width] of sequences end to end, to their final states."""
        positions = torch.cat([torch.arange(length) for length in lengths]).to(x.device)
        angles = positions[:, None, None] * self.frequencies
        cos, sin = angles.cos(), angles.sin()
        x.requires_grad_()  # Then the first layer can use the same compiled graphs as the others.
        for before, after in zip(self.before, self.after, strict=True):
            qkv = before(*any_length(x, cos, sin))
            attended = attend_padded(qkv, lengths) if x.is_cuda else self.attend_each(qkv, lengths)
            x = after(*any_length(x, attended))
        states: Tensor = self.norm(x)
        return states.float()


def any_length(*tensors: Tensor) -> tuple[Tensor, ...]:
    """Tells the compiler that the number of tokens varies, so rows need no padding."""
    for tensor in tensors:
        torch._dynamo.maybe_mark_dynamic(tensor, 0)
    return tensors
