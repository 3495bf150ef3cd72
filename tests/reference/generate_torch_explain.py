"""PyTorch's saliency and Grad-CAM under each kind of head, and a temperature that it fits."""

import sys
from pathlib import Path

import timm
import torch
from PIL import Image
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.nn import functional

_, timm_folder, out = (Path(argument) for argument in sys.argv[1:])
torch.manual_seed(1)
model = timm.create_model("mobilenetv2_100").eval().requires_grad_(False)
model.load_state_dict(load_file(timm_folder / "model.safetensors"))
transform = timm.data.create_transform(**timm.data.resolve_data_config(model=model))
photo = Image.open(Path(__file__).parents[2] / "examples/photos/chelsea.png").convert("RGB")
examples = functional.normalize(torch.rand(16, 1280) ** 4)  # of classes 0, 1, 0, 1, ...
values = {"examples": examples}


def evidence(head: str, fingerprint: Tensor) -> Tensor:
    """For class 1 of the taught heads, and for the Egyptian cat of the published one."""
    if head == "dense":
        return model.classifier(fingerprint)[0, 285]
    unit = functional.normalize(fingerprint)[0]
    if head == "softmax_layer":
        return examples[1] @ unit
    return 20 * (examples[1::2] @ unit).topk(5).values.mean()


for name in "dense", "softmax_layer", "nearest_neighbours":
    x = transform(photo)[None].requires_grad_()
    features = model.forward_features(x)
    dx, dfeatures = torch.autograd.grad(evidence(name, features.mean((2, 3))), (x, features))
    values[f"{name}.saliency"] = dx[0].abs().amax(0)
    weights = dfeatures.mean((2, 3), keepdim=True)
    values[f"{name}.grad_cam"] = (weights * features)[0].sum(0).relu().detach()

# A model that is too sure: the truth is drawn from softer scores than it gives.
logits = 6 * torch.randn(500, 7, dtype=torch.float64)
truths = torch.multinomial((logits / 2.5).softmax(1), 1)[:, 0]
log_temperature = torch.zeros(1, dtype=torch.float64, requires_grad=True)
search = torch.optim.LBFGS([log_temperature], max_iter=100, line_search_fn="strong_wolfe")


def loss() -> Tensor:
    search.zero_grad()
    tempered = logits / log_temperature.exp()
    value = functional.cross_entropy(tempered, truths, label_smoothing=1 / 502)
    value.backward()
    return value


search.step(loss)
values["logits"], values["truths"] = logits.float(), truths.float()
values["temperature"] = log_temperature.detach().exp().float()
save_file({name: value.contiguous() for name, value in values.items()}, out / "explain.safetensors")
