"""Checkpoints as torchvision, timm and transformers write them, and those libraries' answers."""

import argparse
import collections
import copy
import datetime
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import timm
import torch
import torchvision
import transformers
from PIL import Image
from safetensors.torch import save_file
from torch import nn

data, out = Path(sys.argv[1]), Path(sys.argv[3]) / "checkpoints"
shutil.rmtree(out, ignore_errors=True)
out.mkdir(parents=True)
torch.set_grad_enabled(False)
torch.manual_seed(1)
photo = Image.open(data / "photos/chelsea.png").convert("RGB")
answers: dict[str, torch.Tensor] = {}


def enliven(model: nn.Module) -> Any:
    """Gives seeded weights the statistics that keep the signal alive, and every norm its own."""
    for layer in model.modules():
        if isinstance(layer, nn.BatchNorm2d):
            layer.momentum = 1.0
            layer.weight.uniform_(0.5, 1)
            layer.bias.uniform_(0, 1)
        if isinstance(layer, nn.Linear):
            layer.bias.normal_()
    model.train()(nn.functional.interpolate(torch.randn(4, 3, 12, 12), scale_factor=8))
    return model.eval()


def timm_input(model: nn.Module) -> torch.Tensor:
    return timm.data.create_transform(**timm.data.resolve_data_config(model=model))(photo)[None]


def training_state(model: nn.Module) -> dict[str, Any]:
    """What scripts keep beside their weights."""
    optimiser = torch.optim.Adam(list(model.parameters())[:20])
    for parameter in optimiser.param_groups[0]["params"]:
        parameter.grad = torch.zeros_like(parameter)
    optimiser.step()
    return {
        "optimizer": optimiser.state_dict(),
        "scheduler": torch.optim.lr_scheduler.MultiStepLR(optimiser, [3]).state_dict(),
        "args": argparse.Namespace(lr=0.1, data=Path("birds"), device=torch.device("cpu")),
        "best": np.float64(0.9),
        "history": collections.defaultdict(list, loss=[np.float32(1), torch.tensor(0.5)]),
        "random": (np.random.get_state(), torch.get_rng_state(), 2**70),
        "other": [datetime.date(2020, 1, 1), {1, 2}, b"\xff", collections.deque([1]), nn.ReLU()],
    }


def torchvision_forms() -> None:
    weights = torchvision.models.MobileNet_V2_Weights
    v1, v2 = (w.transforms()(photo)[None] for w in (weights.IMAGENET1K_V1, weights.IMAGENET1K_V2))
    model = enliven(torchvision.models.mobilenet_v2(width_mult=0.35, num_classes=3))
    answers["torchvision"], answers["torchvision_v2"] = model(v1), model(v2)
    answers["features"] = model.features(v1).mean((2, 3))

    def save(name: str, what: Any, **options: Any) -> None:
        torch.save(what, out / name, **options)

    state, extra = model.state_dict(), training_state(model)
    parallel = {f"module.{name}": tensor for name, tensor in state.items()}
    save("plain.pth", state)
    save("legacy.pth", state, _use_new_zipfile_serialization=False)
    save("training.pth.tar", {"state_dict": parallel, **extra})
    save("training_legacy.pth", {**extra, "model": state}, _use_new_zipfile_serialization=False)
    save(
        "protocol5.pt", [extra, torch.compile(model).state_dict(keep_vars=True)], pickle_protocol=5
    )
    save(".น้ำหนัก.pth", state)
    save(
        "channels_last.pth", copy.deepcopy(model).to(memory_format=torch.channels_last).state_dict()
    )
    save_file({f"model.{name}": tensor for name, tensor in state.items()}, out / "tv.safetensors")
    shared = copy.deepcopy(model)
    nn.utils.vector_to_parameters(
        nn.utils.parameters_to_vector(model.parameters()), shared.parameters()
    )
    save("shared.pth", shared.state_dict())
    save("double.pth", copy.deepcopy(model).double().state_dict())
    for name, dtype in [("half", torch.float16), ("bfloat16", torch.bfloat16)]:
        rounded = copy.deepcopy(model).to(dtype)
        save(f"{name}.pth", rounded.state_dict())
        answers[name] = rounded.float()(v1)

    save(
        "two.pth",
        {"model": state, "model_ema": torch.optim.swa_utils.AveragedModel(rounded).state_dict()},
    )
    save("features.pth", model.features.state_dict())
    save(
        "apart.pth",
        {"backbone": model.features.state_dict(), "head": model.classifier.state_dict()},
    )
    save("wrapped.pth", nn.ModuleDict({"net": model, "head": nn.Linear(3, 2)}).state_dict())
    save("missing.pth", {k: v for k, v in state.items() if k != "features.7.conv.2.weight"})
    model.classifier = nn.Sequential(nn.Linear(1280, 8), nn.ReLU(), nn.Linear(8, 3))
    save("deep_head.pth", model.state_dict())
    model.classifier = nn.Linear(1280, 1)
    save("sigmoid.pth", model.state_dict())
    answers["sigmoid"] = nn.functional.pad(model(v1), (1, 0))

    for width in (0.25, 1.3):
        model = enliven(torchvision.models.mobilenet_v2(width_mult=width, num_classes=3))
        save(f"width_{width}.pth", model.state_dict())
        answers[f"width_{width}"] = model(v1)


def timm_forms() -> None:
    address = "https://huggingface.co/timm/mobilenetv2_100.ra_in1k/resolve/main/pytorch_model.bin"
    published = str(out / "published.bin")
    torch.hub.download_url_to_file(address, published, "411398e0e797548d", progress=False)
    model = timm.create_model("mobilenetv2_100", checkpoint_path=published).eval()
    answers["published"] = model(timm_input(model))

    model = enliven(
        timm.create_model("mobilenetv2_050", num_classes=2, pad_type="same", bn_eps=0.002)
    )
    config = {"label_names": ["cat", "แมว"]}
    timm.models._hub.save_for_hf(model, out / "timm", config, safe_serialization="both")
    answers["timm"] = model(timm_input(model))


def transformers_form(name: str, make: Callable, steps: dict[str, Any], **settings: Any) -> Any:
    model = enliven(make(transformers.MobileNetV2Config(**settings)))
    processor = transformers.MobileNetV2ImageProcessorPil(**steps)
    model.save_pretrained(out / name)
    processor.save_pretrained(out / name)
    found = model(**processor(photo, return_tensors="pt"))
    answers[name] = found.logits if "logits" in found else found.pooler_output
    return model


def transformers_forms() -> None:
    classifier = transformers.MobileNetV2ForImageClassification
    names = dict(enumerate(["background", *(f"class {i}" for i in range(1000))]))
    steps: dict[str, Any] = {"size": {"shortest_edge": 128}, "crop_size": 97}
    transformers_form("google", classifier, steps, depth_multiplier=0.35, id2label=names)
    answers["google"] = answers["google"][:, 1:].clone()

    # A folder as the Trainer of an earlier release left it.
    steps = {"size": {"height": 64, "width": 80}, "do_center_crop": False, "resample": 3}
    steps |= {"image_mean": [0.4, 0.5, 0.6], "image_std": 0.3, "rescale_factor": 1 / 200}
    settings = {"depth_multiplier": 0.75, "tf_padding": False, "layer_norm_eps": 0.01}
    model = transformers_form("trainer", classifier, steps, num_labels=3, **settings)
    (out / "trainer/model.safetensors").unlink()
    torch.save(model.state_dict(), out / "trainer/pytorch_model.bin")
    torch.save(training_state(model)["optimizer"], out / "trainer/optimizer.pt")
    torch.save(argparse.Namespace(epochs=3), out / "trainer/training_args.bin")

    transformers_form("base", transformers.MobileNetV2Model, {}, depth_multiplier=0.5)
    transformers_form("narrow", transformers.MobileNetV2Model, {}, depth_multiplier=0.25)


transformers.logging.disable_progress_bar()
torchvision_forms()
timm_forms()
transformers_forms()
save_file(answers, out / "answers.safetensors")
