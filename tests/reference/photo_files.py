"""Writes values/photos/: a tiny cut of a sample photo as WebP and HEIC, in the ways that phones and
browsers store them. Beside each is a PNG of what Pillow, with pillow-heif, shows for it."""

from pathlib import Path
from typing import Any

import numpy as np
import pillow_heif
from PIL import Image, ImageOps

here = Path(__file__).parent
out = here / "values/photos"
out.mkdir(exist_ok=True)
pillow_heif.register_heif_opener()
whole = Image.open(here / "../../examples/photos/coffee.png").convert("RGB")
whole.info.clear()
photo = whole.resize((24, 16))
see_through = photo.copy()
see_through.putalpha(Image.linear_gradient("L").resize(photo.size))


def expect(name: str) -> None:
    shown = ImageOps.exif_transpose(Image.open(out / name)).convert("RGB")
    shown.info.clear()
    shown.save(out / f"{name}.png", optimize=True)


def save(name: str, picture: Image.Image, **options: Any) -> None:
    picture.save(out / name, **options)
    expect(name)


def turned(orientation: int) -> bytes:
    """pillow-heif makes irot and imir boxes of it, and keeps the EXIF tag too, as phones do."""
    exif = Image.Exif()
    exif[0x0112] = orientation
    return exif.tobytes()


def save_deep(name: str, picture: Image.Image, **options: Any) -> None:
    """With 10 bits a sample."""
    samples = (np.asarray(picture).astype("<u2") * 257).tobytes()
    pillow_heif.encode(f"{picture.mode};16", picture.size, samples, out / name, **options)
    expect(name)


for kind in ["webp", "heic"]:
    save(f"plain.{kind}", photo)
    save(f"odd.{kind}", whole.resize((21, 13)))
    save(f"alpha.{kind}", see_through)
    save(f"grey.{kind}", photo.convert("L"))
    save(f"several.{kind}", photo, save_all=True, append_images=[ImageOps.invert(photo)])
    for orientation in range(2, 9):
        save(f"turned_{orientation}.{kind}", photo, exif=turned(orientation))
save("lossless.webp", see_through, lossless=True, exact=True)

tiled = whole.resize((72, 66))
save("grid.heic", tiled, tile_size=64, exif=turned(6))
save_deep("deep.heic", photo)
save_deep("deep_alpha.heic", see_through)
for orientation in [2, 4, 5, 7]:
    save_deep(f"deep_turned_{orientation}.heic", photo, exif=turned(orientation))
save_deep("deep_grid.heic", tiled, tile_size=64, exif=turned(8))
