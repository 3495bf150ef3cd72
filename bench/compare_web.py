"""One pass of MobileNetV2 in headless Chromium, beside ONNX Runtime running natively."""

import shutil
import statistics
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import Page, expect, sync_playwright
from support.networks import classifier
from support.places import ROOT, output_of
from support.runtimes import onnx_runtime
from support.timing import interleave, milliseconds, print_comparison

RUNS, WARM_UP = 20, 3
ONLY_LOOPBACK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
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

network = classifier()
models = ["--model", network.model, "--detector", "none"]
site = output_of(ROOT / "tools/web", "--build", *models).strip()
server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=site))
threading.Thread(target=server.serve_forever, daemon=True).start()
peer = onnx_runtime(network.file("onnx"), 1, network.input.shape[1:3])
peer.put(network.input)

with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=chromium, args=[ONLY_LOOPBACK])
    page = browser.new_page()
    page.goto(f"http://127.0.0.1:{server.server_port}/")
    expect(page.locator("#verdict")).to_be_visible(timeout=60_000)
    times = interleave(
        {
            "Chromium, int16": partial(browser_turn, page, "int16"),
            "Chromium, fp32": partial(browser_turn, page, "fp32"),
            "ONNX Runtime, native fp32": partial(milliseconds, peer.run, RUNS, WARM_UP),
        }
    )
    print_comparison(
        f"{network.title}, on WebAssembly SIMD in Chromium {browser.version}.",
        {"1 thread": times},
    )
