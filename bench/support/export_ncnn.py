"""Usage: export_ncnn.py ONNX OUTPUT. Has pnnx write a folder with ncnn's two files, in fp32."""

import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

pnnx = Path(sysconfig.get_path("platlib"), "pnnx/pnnx")  # the module around it needs PyTorch
with tempfile.TemporaryDirectory() as scratch:
    shutil.copy(sys.argv[1], f"{scratch}/model.onnx")
    subprocess.run([pnnx, "model.onnx", "fp16=0"], cwd=scratch, check=True, capture_output=True)
    Path(sys.argv[2]).mkdir(exist_ok=True)
    for kind in "param", "bin":
        shutil.copy(f"{scratch}/model.ncnn.{kind}", f"{sys.argv[2]}/{kind}")
