import base64

import pytest
from PIL import Image
from playwright.sync_api import expect
from support import (
    CAT,
    CLASSIFIER,
    COFFEE,
    MARKUP,
    button,
    choose,
    drop,
    expect_scores,
    native,
    scores,
    shared_data,
    use_fp32,
)

# In one go, since the page replaces the boxes with every frame.
BOXES_IN_PIXELS = """() => {
    const still = document.querySelector("#still"), frame = still.getBoundingClientRect();
    return [...document.querySelectorAll("#boxes div")].map((outline) => {
        const { x, y, width, height } = outline.getBoundingClientRect();
        return [x - frame.x, y - frame.y, width, height].map((n) => n * still.width / frame.width);
    });
}"""


def test_both_precisions_of_the_simd_kernels_give_the_native_answers(visit):
    page = visit()
    expect_scores(page, native("classify", CAT, CLASSIFIER, "--precision", "int16"), within=2e-3)
    in_integers = scores(page)
    use_fp32(page)
    expect_scores(page, native("classify", CAT), within=1e-5)
    assert scores(page) != in_integers
    button(page, "Sample: a cup of coffee").click()
    expect_scores(page, native("classify", COFFEE), within=1e-5)
    expect(page.locator("#frame-time")).to_contain_text("ms a frame")
    ask = "import('./js/network.js').then(({ask}) => ask('pass', {precision: 'int16'}))"
    assert page.evaluate(ask)["isa"] == "wasm"


def test_a_camera_frame_gets_the_native_answer(visit, tmp_path):
    page = visit()
    use_fp32(page)
    button(page, "Camera").click()
    expect(page.locator("#verdict")).to_contain_text("espresso")
    png = page.locator("#still").evaluate("canvas => canvas.toDataURL()").split(",")[1]
    (tmp_path / "frame.png").write_bytes(base64.b64decode(png))
    assert Image.open(tmp_path / "frame.png").size == (640, 480)
    expect_scores(page, native("classify", tmp_path / "frame.png"))

    track = page.evaluate_handle("document.querySelector('video').srcObject.getTracks()[0]")
    button(page, "Sample: a cat").click()
    expect(page.locator("#verdict")).to_contain_text("Egyptian cat")
    assert track.evaluate("track => track.readyState") == "ended"


def test_the_camera_also_works_in_a_browser_without_video_frames(visit):
    page = visit()
    page.evaluate("delete window.VideoFrame")
    button(page, "Camera").click()
    expect(page.locator("#verdict")).to_contain_text("espresso")


def test_a_phone_photo_is_turned_upright(visit, tmp_path):
    photo = tmp_path / "Kaffee ☕.JPG"
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.open(COFFEE).rotate(90, expand=True).save(photo, quality=98, exif=exif)
    page = visit()
    use_fp32(page)
    expect(page.locator("#verdict")).to_contain_text("Egyptian cat")
    drop(page, photo)
    expect(page.locator("#still")).to_have_attribute("width", "600")
    expect_scores(page, native("classify", photo), within=0.01)  # two JPEG decoders


def test_feature_maps_follow_the_depth(visit):
    page = visit()
    expect(page.locator("#map-size")).to_have_text("12 of 24 channels, each 56 × 56")
    colours = """canvas => new Set(new Uint32Array(
        canvas.getContext('2d').getImageData(0, 0, 56, 56).data.buffer)).size"""
    assert page.locator("#maps canvas").first.evaluate(colours) > 100
    page.get_by_label("Depth").press("End")
    expect(page.locator("#map-size")).to_have_text("12 of 1280 channels, each 7 × 7")
    page.get_by_label("Depth").press("Home")
    expect(page.locator("#map-size")).to_have_text("12 of 32 channels, each 112 × 112")
    expect(page.locator("#depth-text")).to_have_text("stem")


def test_a_detector_of_ones_own_draws_the_native_boxes(visit, detector):
    photo = shared_data("photos/astronaut.png")
    page = visit()
    expect(page.locator("#detector-status")).to_contain_text("This site has no detector")
    use_fp32(page)
    drop(page, detector)
    choose(page, button(page, "Photo…"), photo)

    def check(limit):
        found = native("detect", photo, detector, "--min-score", limit / 100)["detections"]
        page.get_by_label("Show only when at least this sure").fill(str(limit))
        labels = [f"{MARKUP} {100 * one['score']:.1f}%" for one in reversed(found)]
        expect(page.locator("#boxes div")).to_have_text(labels)
        drawn = page.evaluate(BOXES_IN_PIXELS)
        assert drawn == [pytest.approx(one["box"], abs=1) for one in reversed(found)]
        return len(found)

    assert check(5) > check(50) > check(95) == 0
    assert check(50) == 1
    page.get_by_label("Find objects").uncheck()
    expect(page.locator("#boxes div")).to_have_count(0)
    expect(page.locator("#frame-time")).not_to_contain_text("boxes")
