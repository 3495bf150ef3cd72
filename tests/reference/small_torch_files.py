"""Writes values/torch/: one small object in each form that PyTorch can save it in."""

import argparse
import os
from pathlib import Path

import torch

out = Path(__file__).parent / "values/torch"
out.mkdir(exist_ok=True)


class Trap:
    """Unpickling this in Python makes a folder."""

    def __reduce__(self) -> tuple:
        return os.mkdir, ("made-by-a-pickle",)


numbers = torch.arange(24.0)
weights = {
    "turned": numbers[6:12].reshape(2, 3).T,
    "half": torch.nn.Parameter(numbers[:3].half() / 4),
    "steps": torch.tensor(7),
}
saved: dict = {"args": argparse.Namespace(rate=0.1), "trap": Trap(), "runs": [{"model": weights}]}
saved["itself"] = saved
torch.save(saved, out / "zip.pth")
torch.save(saved, out / "legacy.pth", _use_new_zipfile_serialization=False)
torch.save(saved, out / "legacy4.pth", _use_new_zipfile_serialization=False, pickle_protocol=4)

model = torch.nn.Sequential(torch.nn.Conv2d(1, 1, 1))
torch.save({"model": model}, out / "whole.pth")
torch.jit.script(torch.nn.Identity()).save(out / "script.pt")
