"""Each gets a plain message, and the rest of the page keeps working."""

from playwright.sync_api import expect
from support import CAT, CLASSIFIER, COFFEE, SITE, button, choose, drop


def test_a_refused_camera(visit):
    page = visit(camera=False)
    button(page, "Camera").click()
    expect(page.get_by_role("alert")).to_contain_text("The camera was refused")
    button(page, "Sample: a cup of coffee").click()
    expect(page.locator("#verdict")).to_contain_text("espresso")
    expect(page.get_by_role("alert")).to_be_hidden()


def test_a_missing_classifier(visit, detector, tmp_path):
    models = {"classifier": tmp_path / "absent", "detector": detector}
    page = visit(replaced={f"models/{kind}.safetensors": file for kind, file in models.items()})
    expect(page.locator("#classifier-status")).to_contain_text("This site has no classifier")
    expect(page.locator("#frame-time")).to_contain_text("boxes")
    drop(page, CLASSIFIER)
    expect(page.locator("#verdict")).to_contain_text("Egyptian cat")
    expect(page.locator("#classifier-status")).to_be_hidden()


def test_a_host_that_sends_a_page_in_place_of_a_model(visit):
    page = visit(replaced={"models/detector.safetensors": SITE / "index.html"})
    expect(page.locator("#detector-status")).to_contain_text("The detector could not be loaded")
    expect(page.locator("#verdict")).to_contain_text("Egyptian cat")


def test_missing_code(visit, tmp_path):
    page = visit(replaced={"glassnet.js": tmp_path / "absent"})
    expect(page.locator("#classifier-status")).to_contain_text("could not be started")


def test_bad_files(visit, tmp_path):
    page = visit()
    expect(page.locator("#verdict")).to_contain_text("Egyptian cat")
    for name, content, words in [
        ("cut.safetensors", CLASSIFIER.read_bytes()[:1_000_000], "cut"),
        ("empty.safetensors", b"", "empty"),
        ("cat.SAFETENSORS", CAT.read_bytes(), "not a safetensors file"),
        ("<b>notes.jpg", b"no picture", "cannot read it as a picture"),
    ]:
        (tmp_path / name).write_bytes(content)
        drop(page, tmp_path / name)
        expect(page.get_by_role("alert")).to_contain_text(f"{name}: ")
        assert words in page.get_by_role("alert").text_content().removeprefix(name)
    choose(page, button(page, "Photo…"), COFFEE)
    expect(page.locator("#verdict")).to_contain_text("espresso")
