"""What the browser tests share: places, the native command, and the page as a user has it."""

import json
import os
import subprocess
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

SITE = Path(os.environ["GLASSNET_SITE"])
DATA = Path(os.environ["GLASSNET_TEST_DATA"])
CLASSIFIER = SITE / "models/classifier.safetensors"
CAT, COFFEE = SITE / "photos/chelsea.png", SITE / "photos/coffee.png"
MARKUP = '<img src=x onerror="alert(1)">&é猫'

expect.set_options(timeout=60_000)


def glassnet(*words):
    command = [os.environ["GLASSNET_COMMAND"], *map(str, words)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def native(job, picture, model=CLASSIFIER, *options):
    return json.loads(glassnet(job, picture, "--model", model, "--json", "--threads", 1, *options))


def shared_data(name):
    if not (DATA / name).exists():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"needs {DATA / name}")
    return DATA / name


def eventually(check, seconds=60):
    """Repeats a check until it passes, since the page answers in its own time."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            return check()
        except AssertionError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.1)


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def choose(page, opener, *files):
    with page.expect_file_chooser() as chooser:
        opener.click()
    chooser.value.set_files(files)


def drop(page, file):
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(file)], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": step, "x": 100, "y": 300, "data": data})


def downloaded(page, name, folder):
    with page.expect_download() as download:
        button(page, name).click()
    path = folder / download.value.suggested_filename
    download.value.save_as(path)
    return path


def scores(page, bars="#guesses"):
    read = """rows => rows.map(row =>
        [row.querySelector('.label').textContent, +row.style.getPropertyValue('--score')])"""
    return dict(page.locator(f"{bars} li").evaluate_all(read))


def expect_scores(page, answer, bars="#guesses", within=1e-4):
    """The page comes to show what the command answered."""
    wanted = {guess["label"]: guess["score"] for guess in answer["classes"]}

    def check():
        assert scores(page, bars) == pytest.approx(wanted, abs=within)

    eventually(check)


def use_fp32(page):
    page.locator("label", has_text="fp32").click()


def teach_two_classes(page, crops):
    page.get_by_role("link", name="Teach").click()
    for row, name in enumerate(["cat", "coffee"]):
        group = page.locator(".class").nth(row)
        group.get_by_label("Class name").fill(name)
        choose(page, button(group, "Photos…"), *sorted((crops / name).iterdir()))
        expect(group.locator(".count")).to_have_text("6")
    expect(page.locator("#teach-status")).to_have_text("Learned 2 classes from 12 examples.")
