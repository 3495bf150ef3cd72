"""Chromium with a fake camera, a plain web server, and the files that the tests give the page."""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from PIL import Image, ImageOps
from playwright.sync_api import sync_playwright
from support import CAT, COFFEE, MARKUP, SITE, glassnet, shared_data

FOLDER = "/some/course/"  # the site must work below a host's root


class Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        name = path.removeprefix(FOLDER)
        return str(self.server.replaced.get(name, super().translate_path(name)))

    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def browser(tmp_path_factory):
    film = tmp_path_factory.mktemp("camera") / "coffee.mjpeg"
    ImageOps.fit(Image.open(COFFEE), (640, 480)).save(film, "JPEG", quality=95)
    switches = [
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-video-capture={film}",
        "--deny-permission-prompts",
        "--js-flags=--expose-gc",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=switches)


@pytest.fixture
def visit(browser):
    """Opens the page. Afterwards, every test is held to this: no script failed, and the page only
    ever asked its own host for its own files, so no picture can have left."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=SITE))
    threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
    address = f"http://127.0.0.1:{server.server_port}{FOLDER}"
    contexts, requests, faults = [], [], []

    def open_page(room="look", replaced=None, camera=True, **options):
        server.replaced = replaced or {}
        contexts.append(browser.new_context(permissions=["camera"] if camera else [], **options))
        contexts[-1].on("request", lambda request: requests.append((request.method, request.url)))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("websocket", lambda socket: faults.append(socket.url))
        page.goto(f"{address}#{room}")
        return page

    yield open_page
    for context in contexts:
        context.close()
    server.shutdown()
    server.server_close()

    files = ["", "models/detector.safetensors", *(f.relative_to(SITE) for f in SITE.rglob("*"))]
    sent = {(method, url) for method, url in requests if not url.startswith("blob:")}
    assert sent <= {("GET", f"{address}{file}") for file in files}
    assert ("GET", address) in sent
    assert faults == []


@pytest.fixture(scope="session")
def detector(tmp_path_factory):
    """A real detector of people, whose label is markup."""
    graph = shared_data("checkpoints/person_ssdlite/frozen_inference_graph.pb")
    folder = tmp_path_factory.mktemp("detector")
    (folder / "labels.txt").write_text(MARKUP, encoding="utf-8")
    glassnet("convert", graph, "-o", folder / "mine.safetensors", "--labels", folder / "labels.txt")
    return folder / "mine.safetensors"


@pytest.fixture(scope="session")
def crops(tmp_path_factory):
    """A folder for each sample photo, with six parts of it."""
    folder = tmp_path_factory.mktemp("crops")
    for name, file in {"cat": CAT, "coffee": COFFEE}.items():
        photo = Image.open(file).resize((450, 300))
        (folder / name).mkdir()
        for k in range(6):
            left, top = 38 * k, 44 * (k % 2)
            photo.crop((left, top, left + 256, top + 256)).save(folder / name / f"{k}.png")
    return folder
