"""Writes values/files/: a tiny cut of a sample photo in many formats, and tensors of each type."""

from pathlib import Path

import torch
from PIL import Image, ImageOps
from safetensors.torch import save_file

here = Path(__file__).parent
out = here / "values/files"
out.mkdir(exist_ok=True)
photo = Image.open(here / "../../examples/photos/coffee.png").resize((21, 13))
photo.info.clear()

for name in ["cup.png", "cup.bmp", "cup.ppm", "cup.webp", "cup.gif", "cup.tiff"]:
    photo.save(out / name)
photo.convert("L").save(out / "grey.pgm")
photo.convert("L").save(out / "grey.png")
photo.save(out / "baseline.jpg", optimize=True, subsampling=0)
photo.save(out / "progressive.jpg", progressive=True, subsampling=0)
photo.save(out / "restarts.jpg", optimize=True, subsampling=0, restart_marker_blocks=1)
Image.open(out / "baseline.jpg").save(out / "jpeg_decoded.png")

for orientation in range(1, 9):
    exif = Image.Exif()
    exif.endian = "<" if orientation % 2 else ">"
    exif[0x0112] = orientation
    photo.resize((3, 2)).save(out / f"stored_{orientation}.png", exif=exif)
    ImageOps.exif_transpose(Image.open(out / f"stored_{orientation}.png")).save(
        out / f"upright_{orientation}.ppm"
    )

# The header of a picture of 3 x 2 pixels, before data that unpacks to 2 MB.
Image.new("RGB", (1000, 700)).save(out / "bomb.png", optimize=True)
header = (out / "stored_1.png").read_bytes()[:33]
(out / "bomb.png").write_bytes(header + (out / "bomb.png").read_bytes()[33:])

numbers = torch.tensor([[0, -1.5, 3.140625], [2**-24, 49152, -(2**-14)]])
types = {"f32": torch.float32, "f64": torch.float64, "f16": torch.half, "bf16": torch.bfloat16}
tensors = {name: numbers.to(kind) for name, kind in types.items()}
tensors |= {"count": torch.tensor(7), "scalar": torch.tensor(2.5), "none": torch.zeros(0, 3)}
save_file(tensors, out / "types.safetensors", {"note": 'แมว "🐈"\n'})
