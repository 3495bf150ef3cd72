import shutil

from PIL import Image
from playwright.sync_api import expect
from support import (
    CAT,
    CLASSIFIER,
    COFFEE,
    MARKUP,
    button,
    choose,
    downloaded,
    drop,
    expect_scores,
    glassnet,
    native,
    scores,
    teach_two_classes,
    use_fp32,
)


def test_the_page_teaches_what_the_command_teaches(visit, crops, tmp_path):
    page = visit()
    teach_two_classes(page, crops)
    taught = tmp_path / "native.safetensors"
    glassnet("teach", crops, "--val", crops, "-o", taught, "--model", CLASSIFIER, "--threads", 1)
    expect_scores(page, native("classify", CAT, taught), "#taught-guesses")

    # The curve has a point for each step, and falls from ln 2.
    expect(page.locator("#loss-text")).to_contain_text("from 0.69 to 0.0")
    points = page.locator("#loss-chart polyline").get_attribute("points").split()
    depths = [float(point.split(",")[1]) for point in points]
    assert len(depths) == 200 and depths[0] == 0 and depths[-1] > 0.9

    # The map's first axis parts the classes, and the cat's ring is on the cats' side.
    def across(marks):
        return page.locator(f"#example-map {marks}").evaluate_all(
            "marks => marks.map(mark => parseFloat(mark.style.left) > 50)"
        )

    [side] = across(".ring")
    assert (across(".slot-0"), across(".slot-1")) == ([side] * 6, [not side] * 6)


def test_the_downloaded_model_answers_alike_in_the_command_and_in_look(visit, crops, tmp_path):
    page = visit()
    teach_two_classes(page, crops)
    page.get_by_label("Class name").first.fill(MARKUP)
    page.keyboard.press("Tab")
    expect(page.locator("#verdict b")).to_have_text(MARKUP)
    model = downloaded(page, "Download the model", tmp_path)

    Image.linear_gradient("L").save(tmp_path / "neither.png")
    for photo in [tmp_path / "neither.png", COFFEE, CAT]:
        answer = native("classify", photo, model)
        assert answer["unsure"] == (photo.name == "neither.png")
        drop(page, photo)
        expect_scores(page, answer, "#taught-guesses")
        said = "unsure" if answer["unsure"] else answer["classes"][0]["label"]
        expect(page.locator("#verdict b")).to_have_text(said)

    page.get_by_role("link", name="Look").click()
    use_fp32(page)
    choose(page, button(page, "Model…"), model)
    expect_scores(page, answer)
    page.get_by_role("link", name="Fool").click()
    button(page, "Fool it").click()
    expect(page.locator("#before-text b")).to_have_text(MARKUP)
    assert page.locator("img[src=x]").count() == 0


def test_examples_survive_a_reload(visit, crops):
    page = visit()
    teach_two_classes(page, crops)
    button(page, "Add a class").click()
    page.keyboard.type("live\n")
    button(page, "Camera").click()
    expect(page.locator("#verdict b")).to_have_text("coffee")
    live = page.locator(".class").nth(2)
    button(live, "Add").hover()
    page.mouse.down()
    expect(live.locator(".examples button").nth(2)).to_be_attached()
    page.mouse.up()
    button(page, "Sample: a cat").click()
    page.locator(".examples button").first.click()
    expect(page.locator("#verdict b")).to_have_text("cat")
    expect(button(page, "Download the model")).to_be_enabled()
    expect(page.locator("#taught-guesses li")).to_have_count(3)
    counts = page.locator(".count").all_text_contents()
    assert counts[:2] == ["5", "6"]
    before = [{"label": k, "score": v} for k, v in scores(page, "#taught-guesses").items()]

    page.reload()
    expect(page.locator(".count")).to_have_text(counts)
    expect_scores(page, {"classes": before}, "#taught-guesses")

    page.once("dialog", lambda question: question.accept())
    button(live, "Clear").click()
    button(live, "Remove").click()
    expect(page.locator("#teach-status")).to_have_text("Learned 2 classes from 11 examples.")
    page.reload()
    expect(page.locator(".count")).to_have_text(["5", "6"])


def test_slips_are_named_and_lose_nothing(visit, tmp_path):
    page = visit("teach")
    (tmp_path / "notes.png").write_text("no picture")
    first = page.locator(".class").first
    choose(page, button(first, "Photos…"), tmp_path / "notes.png", shutil.copy(CAT, tmp_path))
    expect(page.get_by_role("alert")).to_contain_text("cannot be read: notes.png")
    expect(first.locator(".count")).to_have_text("1")

    first.get_by_label("Class name").fill(" Class 2 ")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("already a class named")
    expect(first.get_by_label("Class name")).to_have_value("Class 1")

    # Two examples are enough to learn from, though not for a map.
    button(page, "Sample: a cup of coffee").click()
    expect(page.locator("#still")).to_have_attribute("width", "600")
    button(page.locator(".class").last, "Add").click()
    expect(page.locator("#verdict b")).to_have_text("Class 2")

    for _ in range(2):
        button(page, "Add a class").click()
    expect(button(page, "Add a class")).to_be_hidden()
