"""The frozen encoder: the first layers of a DINOv2, whose patches still hold where the edges are."""

import torch
from torch import Tensor
from torch.nn import functional
from transformers import Dinov2Model

SIDE = 168
PATCHES = 12  # along each side
MEAN, DEVIATION = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)


class Encoder:
    def __init__(self, name: str, layers: int, device: str, dtype: torch.dtype) -> None:
        model = Dinov2Model.from_pretrained(name, dtype=dtype, attn_implementation="eager").eval()
        self.embeddings = model.embeddings.to(device)
        self.layers = model.encoder.layer[:layers].to(device)
        self.width: int = model.config.hidden_size
        self.name, self.depth, self.device, self.dtype = name, len(self.layers), device, dtype

    @torch.inference_mode()
    def __call__(self, pictures: Tensor) -> Tensor:
        """Bytes [batch, SIDE, SIDE, 3] to [batch, patches, width], each patch at mean 0 and variance 1."""
        pixels = (pictures / 255 - torch.tensor(MEAN)) / torch.tensor(DEVIATION)
        x = self.embeddings(pixels.permute(0, 3, 1, 2).to(self.device, self.dtype))
        for layer in self.layers:
            x = layer(x)
        return functional.layer_norm(x[:, 1:].float(), (self.width,))
