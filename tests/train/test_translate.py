"""Translation, with a tiny pipeline of random weights: its files and its conditioning, not its looks."""

import json
import shutil

import numpy as np
import pytest
import torch
from diffusers import (
    AutoencoderKL,
    ControlNetModel,
    DDIMScheduler,
    StableDiffusionPipeline,
    UNet2DConditionModel,
)
from PIL import Image, ImageDraw
from transformers import CLIPTextConfig, CLIPTextModel, CLIPTokenizer

from engine.train.pictures.translate import find_edges, main


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    folder = tmp_path_factory.mktemp("models")
    torch.manual_seed(0)
    sizes = {"block_out_channels": (8, 8), "norm_num_groups": 2, "layers_per_block": 1}
    unet = UNet2DConditionModel(
        down_block_types=("DownBlock2D", "CrossAttnDownBlock2D"),
        up_block_types=("CrossAttnUpBlock2D", "UpBlock2D"),
        cross_attention_dim=8,
        attention_head_dim=2,
        **sizes,
    )
    controlnet = ControlNetModel.from_unet(unet, conditioning_embedding_out_channels=(4, 4))
    for weights in controlnet.parameters():
        if not weights.any():  # A new ControlNet's outputs are zero.
            torch.nn.init.normal_(weights, std=0.3)
    controlnet.save_pretrained(folder / "controlnet")
    vae = AutoencoderKL(
        down_block_types=("DownEncoderBlock2D",) * 2, up_block_types=("UpDecoderBlock2D",) * 2, **sizes
    )
    words = CLIPTokenizer(vocab={"<|startoftext|>": 0, "<|endoftext|>": 1}, merges=[], model_max_length=77)
    config = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1, "num_attention_heads": 2}
    text = CLIPTextModel(CLIPTextConfig(vocab_size=2, bos_token_id=0, eos_token_id=1, **config))
    scheduler = DDIMScheduler(steps_offset=1, clip_sample=False)
    pipeline = StableDiffusionPipeline(vae, text, words, unet, scheduler, None, None, None, False)
    pipeline.save_pretrained(folder / "diffusion")
    return ["--controlnet", folder / "controlnet", "--diffusion", folder / "diffusion"]


def square(low, high):
    picture = Image.new("RGB", (168, 168), "white")
    ImageDraw.Draw(picture).rectangle((low, low, high - 1, high - 1), "grey")
    return picture


@pytest.fixture
def source(tmp_path):
    folder = tmp_path / "source"
    folder.mkdir()
    labels = {"rows": [[1, 63, 49, 0]], "lanes": [[6, 7, 8]], "mask": "AAAA"}
    with (folder / "index.jsonl").open("w") as index:
        for domain in ("outlined", "photo", "shaded"):
            square(42, 126).save(folder / f"{domain}.png")
            print(
                json.dumps({"part": domain, "image": f"{domain}.png", "domain": domain} | labels), file=index
            )
    return folder


def run(source, out, models):
    options = ["--data", source, "--out-dir", out, *models, "--side", 32, "--steps", 2, "--device", "cpu"]
    return main([str(option) for option in options])


def entries(folder):
    return [json.loads(line) for line in (folder / "index.jsonl").read_text().splitlines()]


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}


def test_edges_are_thin_and_on_the_outline():
    edges = find_edges(square(42, 126), 512)
    assert edges.getbbox() == pytest.approx((128, 128, 384, 384), abs=2)
    assert np.count_nonzero(edges.convert("L")) == pytest.approx(4 * 256, rel=0.05)


def test_cad_views_are_repainted_and_keep_their_labels(source, models, tmp_path):
    assert run(source, tmp_path / "out", models) == 0
    for old, new in zip(entries(source)[::2], entries(tmp_path / "out"), strict=True):
        assert new == old | {"domain": "translated", "image": new["image"]}
        assert Image.open(tmp_path / "out" / new["image"]).size == (168, 168)


def test_only_the_picture_whose_edges_changed_is_painted_differently(source, models, tmp_path):
    run(source, tmp_path / "a", models)
    square(20, 80).save(source / "shaded.png")
    run(source, tmp_path / "b", models)
    a, b = files(tmp_path / "a"), files(tmp_path / "b")
    assert [str(name) for name in a if a[name] != b[name]] == ["000/000001.jpg"]


def test_a_stopped_run_resumes(source, models, tmp_path):
    run(source, tmp_path / "a", models)
    shutil.copytree(tmp_path / "a", tmp_path / "b")
    (tmp_path / "b/index.jsonl").write_text(json.dumps(entries(tmp_path / "a")[0]) + "\n")
    (tmp_path / "b/000/000001.jpg").unlink()
    assert run(source, tmp_path / "b", models) == 0
    assert files(tmp_path / "a") == files(tmp_path / "b")


def test_other_pictures_are_not_written_over(source, models, capsys):
    before = files(source)
    assert run(source, source, models) == 1
    assert "holds other pictures" in capsys.readouterr().err
    assert files(source) == before


def test_bad_input_names_its_file(source, models, tmp_path, capsys):
    assert run(source, tmp_path / "out", ["--controlnet", source, *models[2:]]) == 1
    assert str(source) in capsys.readouterr().err
    (source / "index.jsonl").write_text('{"part": "a"}\n')
    assert run(source, tmp_path / "out", models) == 1
    assert "index.jsonl, line 1" in capsys.readouterr().err
