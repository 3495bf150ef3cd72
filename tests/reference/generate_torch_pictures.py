"""Pillow's decoding of formats/, and timm's answers for lossless photos and for other widths."""

import sys
from pathlib import Path

import numpy as np
import timm
import torch
from PIL import Image, ImageOps
from safetensors.torch import load_file, save_file

data, timm_folder, out = (Path(argument) for argument in sys.argv[1:])
torch.set_grad_enabled(False)
torch.manual_seed(1)

# What Pillow cannot read gets no file.
for path in sorted((data / "formats").rglob("*.*")):
    try:
        picture = ImageOps.exif_transpose(Image.open(path))
    except OSError:
        continue
    if picture.mode == "I;16":  # convert() would clip it
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    target = out / f"{path.relative_to(data)}.ppm"
    target.parent.mkdir(parents=True, exist_ok=True)
    picture.convert("RGB").save(target)

(out / "timm").mkdir(exist_ok=True)
model = timm.create_model("mobilenetv2_100").eval()
model.load_state_dict(load_file(timm_folder / "model.safetensors"))
transform = timm.data.create_transform(**timm.data.resolve_data_config(model=model))
answers = {}
for path in sorted((data / "photos").glob("*.png")):
    features = model.forward_features(transform(Image.open(path).convert("RGB"))[None])
    answers[f"{path.name}.embedding"] = model.forward_head(features, pre_logits=True)[0]
    answers[f"{path.name}.scores"] = model.forward_head(features).softmax(1)[0]
save_file(answers, out / "timm/photos.safetensors")

# Seeded weights, with running statistics that keep the signal alive.
for name, classes in [("mobilenetv2_050", 7), ("mobilenetv2_140", 0)]:
    model = timm.create_model(name, num_classes=classes, bn_momentum=1.0)
    model.train()(torch.randn(8, 3, 64, 64))
    pictures = torch.randn(1, 3, 37, 48)
    save_file(model.state_dict(), out / f"timm/{name}.safetensors")
    answers = {"input": pictures.permute(0, 2, 3, 1).contiguous(), "output": model.eval()(pictures)}
    save_file(answers, out / f"timm/{name}.answers.safetensors")
