import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect
from support import CAT, button, downloaded, native


def test_the_downloaded_picture_fools_the_command_too(visit, tmp_path):
    page = visit("fool")
    expect(page.locator("#verdict")).to_contain_text("Egyptian cat")
    page.get_by_label("Make it answer").fill("Banana ")
    page.get_by_label("Strength").fill("5")
    button(page, "Fool it").click()
    expect(page.locator("#attack-status")).to_contain_text("it now answers “banana”")
    expect(page.locator("#attack-legend span")).to_have_text(["Egyptian cat", "banana"])

    fooled = downloaded(page, "Download the picture", tmp_path)
    best = native("classify", fooled)["classes"][0]
    shown = float(page.locator("#after-text span").text_content().rstrip("%"))
    assert (best["label"], 100 * best["score"]) == ("banana", pytest.approx(shown, abs=0.06))

    before, after = Image.open(CAT), Image.open(fooled)
    largest = max(ImageChops.difference(before, after).tobytes())
    assert 0 < largest <= 5
    gain = 127 // largest
    expect(page.locator("#change-text")).to_contain_text(f"× {gain}at most {largest} of 255")
    row = page.locator("#change").evaluate(
        "canvas => [...canvas.getContext('2d').getImageData(0, 150, 451, 1).data]"
    )
    reds = [after.getpixel((x, 150))[0] - before.getpixel((x, 150))[0] for x in range(451)]
    assert row[::4] == [128 + gain * red for red in reds]


def test_a_target_that_cannot_be_aimed_at_is_refused(visit):
    page = visit("fool")
    expect(button(page, "Fool it")).to_be_enabled()
    for target, words in {"unicorn": "no class “unicorn”", "Egyptian cat": "already"}.items():
        page.get_by_label("Make it answer").fill(target)
        button(page, "Fool it").click()
        expect(page.get_by_role("alert")).to_contain_text(words)
