"""The page as a whole: its size, its memory, the keyboard, and how it looks."""

import re
import subprocess

import pytest
from playwright.sync_api import expect
from support import SITE, button, eventually, teach_two_classes


def test_the_code_is_under_a_megabyte():
    code = [f for f in SITE.rglob("*.*") if f.parent.name not in ("models", "photos")]
    assert SITE / "glassnet.wasm" in code
    assert sum(file.stat().st_size for file in code) < 1_000_000


def test_memory_stays_level_over_a_thousand_frames(visit, browser, detector):
    page = visit(replaced={"models/detector.safetensors": detector})
    button(page, "Camera").click()
    expect(page.locator("#frame-time")).to_contain_text("boxes")
    session = page.context.new_cdp_session(page)

    def after(frames):
        page.locator("#frame-time").evaluate(
            """(text, left) => new Promise(done => new MutationObserver(() => --left || done())
                   .observe(text, {childList: true}))""",
            frames,
        )
        wasm = page.evaluate("import('./js/network.js').then(({ask}) => ask('memory'))")
        session.send("HeapProfiler.collectGarbage")
        page.workers[0].evaluate("gc()")
        processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
        ids = [str(one["id"]) for one in processes["processInfo"] if one["type"] == "renderer"]
        kilobytes = subprocess.check_output(["ps", "-o", "rss=", "-p", ",".join(ids)]).split()
        return {
            "used": wasm["used"],
            "reserved": wasm["reserved"],
            "script": session.send("Runtime.getHeapUsage")["usedSize"],
            "nodes": session.send("Memory.getDOMCounters")["nodes"],
            "resident": 1024 * sum(map(int, kilobytes)),
        }

    first, last = after(50), after(1000)
    print(first, last, sep="\n")
    # Keeping every frame would take 1,200 MB.
    allowed = {"used": 1000, "reserved": 0, "script": 1e6, "nodes": 100, "resident": 100e6}
    assert {key for key in allowed if last[key] - first[key] > allowed[key]} == set()


def test_a_slow_download_shows_its_progress(visit):
    page = visit()
    session = page.context.new_cdp_session(page)
    speed = {"offline": False, "latency": 0, "downloadThroughput": 1e6, "uploadThroughput": -1}
    session.send("Network.enable")
    session.send("Network.setCacheDisabled", {"cacheDisabled": True})
    session.send("Network.emulateNetworkConditions", speed)
    page.reload()
    expect(page.locator("#classifier-status")).to_contain_text(re.compile(r"[1-9]\.\d of 14.2 MB"))
    assert 0 < page.get_by_role("progressbar").evaluate("bar => bar.position") < 1
    session.send("Network.emulateNetworkConditions", speed | {"downloadThroughput": -1})
    expect(page.locator("#verdict")).to_contain_text("Egyptian cat")
    expect(page.get_by_role("progressbar")).to_have_count(0)


def test_the_keyboard_is_enough(visit):
    page = visit()
    expect(page.locator("#verdict")).to_contain_text("Egyptian cat")

    def press(selector):
        def tab():
            page.keyboard.press("Tab")
            assert page.evaluate("wanted => document.activeElement.matches(wanted)", selector)

        eventually(tab)
        assert page.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"
        page.keyboard.press("Enter")

    press("[href='#teach']")
    press(".slot-0 .add")
    press("[data-sample*=coffee]")
    expect(page.locator("#still")).to_have_attribute("width", "600")
    press(".slot-1 .add")
    expect(page.locator("#verdict b")).to_have_text("Class 2")
    press("[href='#fool']")
    press("#start-attack")
    expect(page.locator("#after-text b")).to_have_text("toaster")


@pytest.mark.parametrize(("width", "scheme"), [(1200, "light"), (360, "dark")])
def test_every_room_fits_the_screen(visit, crops, detector, width, scheme):
    """The screenshots go beside the site, for a person to look at."""
    page = visit(
        replaced={"models/detector.safetensors": detector},
        viewport={"width": width, "height": 780},
        color_scheme=scheme,
        reduced_motion="reduce",
    )

    def photograph(room):
        page.evaluate("scrollTo(0, 0)")
        page.screenshot(path=SITE.parent / f"screenshots/{room}-{width}.png", full_page=True)
        assert page.evaluate("document.documentElement.scrollWidth") <= width

    expect(page.locator("#frame-time")).to_contain_text("boxes")
    photograph("look")
    teach_two_classes(page, crops)
    expect(page.locator("#verdict b")).to_have_text("cat")
    photograph("teach")
    page.get_by_role("link", name="Fool").click()
    button(page, "Fool it").click()
    expect(page.locator("#after-text b")).to_have_text("toaster")
    photograph("fool")
