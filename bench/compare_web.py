"""One pass of MobileNetV2 in headless Chromium, beside ONNX Runtime running natively."""

import shutil
import statistics
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
from playwright.sync_api import Page, expect, sync_playwright
from support.places import ROOT, onnx_model, output_of
from support.runtimes import onnx_runtime_pass
from support.timing import interleave, milliseconds, print_comparison

RUNS, WARM_UP = 20, 3
PASSES = """async ([precision, count]) => {
    const { ask } = await import("./js/network.js");
    const passes = Array.from({ length: count }, () => ask("pass", { precision }));
    return (await Promise.all(passes)).map((answer) => answer.milliseconds);
}"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


def browser_turn(page: Page, precision: str) -> float:
    return statistics.median(page.evaluate(PASSES, [precision, WARM_UP + RUNS])[WARM_UP:])


if not (chromium := shutil.which("chromium")):
    print("\nThe browser is left out: it needs chromium.")
    sys.exit()

site = output_of(ROOT / "tools/web", "--build", "--detector", "none").strip()
server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=site))
threading.Thread(target=server.serve_forever, daemon=True).start()
picture = np.random.default_rng(0).standard_normal((1, 3, 224, 224), np.float32)
peer = onnx_runtime_pass(onnx_model(), picture, threads=1)

with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=chromium)
    page = browser.new_page()
    page.goto(f"http://127.0.0.1:{server.server_port}/")
    expect(page.locator("#verdict")).to_be_visible(timeout=60_000)
    times = interleave(
        {
            "Chromium, int16": partial(browser_turn, page, "int16"),
            "Chromium, fp32": partial(browser_turn, page, "fp32"),
            "ONNX Runtime, native fp32": partial(milliseconds, peer, RUNS, WARM_UP),
        }
    )
    print_comparison(
        f"MobileNetV2 1.0, one 224x224 picture, WebAssembly SIMD in Chromium {browser.version}.",
        {"1 thread": times},
    )
