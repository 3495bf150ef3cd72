"""Runs each FOLDER/NAME.py that `glassnet export` printed on PHOTO, and saves what it answers."""

import runpy
import sys
from pathlib import Path

import torch
from PIL import Image
from safetensors.torch import save_file

folder, photo = Path(sys.argv[1]), Image.open(sys.argv[2]).convert("RGB")
torch.set_grad_enabled(False)
answers = {}
for path in folder.glob("*.py"):
    program = runpy.run_path(str(path))
    answers[path.stem] = program["model"](program["prepare"](photo))
save_file(answers, folder / "answers")
