"""The decks, opened from disk with the network blocked."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

from shallownets import course
from shallownets.cli import main
from shallownets.publishing.slide_cells import (
    class_decks,
    class_slides,
    has_tag,
    heading,
    lesson_slides,
)

from ..recording.tiny import tiny_recordings

CLASSES = ["class_1", "class_2"]
RAW_LATEX = r"\\(frac|begin|sigma|log|hat|top)|\$\$"
EVERY_SLIDE = """() => Reveal.getSlides().map((slide, number) => {
    Reveal.slide(number, 0, -1);
    const rest = [...slide.querySelectorAll('.prediction ~ *')];
    const tells = rest.some(e => getComputedStyle(e).opacity > 0 && !e.querySelector('input'));
    slide.querySelectorAll('details').forEach(answer => answer.open = true);
    const boxes = [...slide.querySelectorAll('.content > *, svg, img')]
        .filter(e => !e.closest('svg svg')).map(e => e.getBoundingClientRect());
    return {
        inside: boxes.every(b => b.top >= 0 && b.left >= 0 && b.bottom <= 690 && b.right <= 1280),
        zoom: Number(slide.firstElementChild.style.zoom),
        text: slide.firstElementChild.innerText,
        waits: !!slide.querySelector('.prediction') && !tells,
        has_notes: !!slide.querySelector('.notes'),
    };
})"""


@pytest.fixture(scope="module")
def decks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("slides") / "课 程"
    folder.mkdir()
    (folder / "index.html").write_text("mine")
    with tiny_recordings(tmp_path_factory.getbasetemp() / "cache"):
        assert main(["slides", str(folder)]) == 0
    return folder


@pytest.fixture
def show(offline, decks):
    """From a deck's name to the page that shows it."""

    def open_deck(name):
        offline.goto((decks / f"{name}.html").as_uri())
        offline.locator("body.fitted").wait_for()
        return offline

    return open_deck


def press(page, key):
    page.keyboard.press(key)
    return page.evaluate("Reveal.getIndices().h")


@pytest.mark.parametrize("name", CLASSES + [lesson.stem for lesson in course.lessons()])
def test_a_deck_fits_the_screen_and_asks_before_it_tells(show, name):
    page = show(name)
    slides = page.evaluate(EVERY_SLIDE)
    assert page.locator("[data-mjx-error]").count() == 0
    for slide in slides:
        assert slide["inside"] and slide["zoom"] > 0.7, slide
        assert not re.search(RAW_LATEX, slide["text"]), slide
    questions = [slide for slide in slides if "Predict." in slide["text"]]
    assert questions
    assert all(slide["has_notes"] and slide["waits"] for slide in questions)


def test_keys_move_and_a_recorded_lab_keeps_its_arrows(show):
    page = show("class_1")
    keys = ["ArrowRight", "Space", "PageUp", "ArrowLeft", "PageDown"]
    assert [press(page, key) for key in keys] == [1, 2, 1, 0, 1]
    number = page.locator(".slide-number").bounding_box()
    assert number["x"] + number["width"] < page.locator(".navigate-left").bounding_box()["x"]

    lab = page.locator(".present [data-lab=loss]")
    while not lab.count():
        here = press(page, "PageDown")
        assert here < 12
    slider, menu = lab.get_by_role("slider"), lab.get_by_role("combobox")
    for control, key in ((menu, "ArrowDown"), (slider, "ArrowRight")):
        before = lab.get_by_role("status").inner_text()
        control.focus()
        assert press(page, key) == here
        expect(lab.get_by_role("status")).not_to_have_text(before, use_inner_text=True)
    for control, key in ((slider, "PageDown"), (slider, "Space"), (menu, "PageDown")):
        value = control.input_value()
        control.focus()
        assert press(page, key) == here + 1
        assert press(page, "ArrowLeft") == here
        assert control.input_value() == value


def test_a_clicker_opens_an_answer_before_it_moves_on(show):
    page = show("01_loss")
    last = press(page, "End")
    answer = page.locator(".present details")
    expect(answer).not_to_have_attribute("open", "")
    assert press(page, "PageDown") == last
    expect(answer).to_have_attribute("open", "")


def test_an_export_keeps_files_that_were_already_there(decks):
    assert (decks / "index.html").read_text() == "mine"


@pytest.mark.parametrize("number", [1, 2])
def test_a_class_deck_follows_its_plan(number):
    guide = (course.DOCS / "teaching.md").read_text(encoding="utf-8")
    plan = guide.split(f"\n## Class {number}")[1].split("\n## ")[0]
    slides = class_decks(course.NOTEBOOKS)[f"class_{number}"]
    assert 30 <= len(slides) <= 40

    shown, lesson = [], ""
    for slide in slides:
        lesson = (slide.lesson or heading(slide.cells[0])).split(" · ")[0]
        for title in [slide.section, *map(heading, slide.cells)]:
            shown.append(title if title.startswith("Practice") else f"{lesson}: {title}")
    planned = []
    for lesson, titles in re.findall(r"^\| \d+–\d+ \| ([\w ]+): (.*?) \|", plan, re.MULTILINE):
        for title in titles.split("; "):
            steps = ["Line 1", "Lines 2 and 3", "Line 4", "Lines 5 and 6"]
            planned += [f"{lesson}: {t}" for t in (steps if title == "Lines 1 to 6" else [title])]
    assert len(planned) > 15
    remaining = iter(shown)
    for section in planned:
        assert any(title.startswith(section) for title in remaining), section

    code = "\n".join(cell.source for slide in slides for cell in slide.cells)
    planned_labs = re.findall(r"`(\w+)`", plan)
    assert re.findall(r"labs\.(\w+)\(", code) == planned_labs
    homework = re.search(r"^\| Homework.*?\n\n", plan, re.MULTILINE | re.DOTALL)[0]
    assert slides[-1].cells[0].source.endswith(homework.strip())


def test_a_class_deck_needs_no_english_and_survives_edits(tmp_path):
    def cell(source, *tags):
        return nbformat.v4.new_markdown_cell(source, metadata={"tags": list(tags)})

    cells = [
        cell("# 损失\n\n问题？\n\n**时间：** 30"),
        cell("## 一"),
        cell("甲", "class-same-slide"),
    ]
    cells += [cell("不选"), cell("## 二", "class-slide"), cell("乙", "class-same-slide")]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "01_a.ipynb")
    slides = class_slides("# 课\n---\n01_a.ipynb\n---\n02_removed.ipynb\n", tmp_path)
    assert [(s.lesson, s.section, [c.source for c in s.cells]) for s in slides] == [
        ("", "", ["# 课"]),
        ("损失", "一", ["甲"]),
        ("损失", "", ["## 二", "乙"]),
    ]


def test_every_prediction_is_tagged():
    for lesson in course.lessons():
        for cell in nbformat.read(lesson, 4).cells:
            assert has_tag(cell, "predict") == ("**Predict.**" in cell.source), (lesson, cell.id)


def test_each_sample_question_of_a_quiz_has_its_own_slide():
    path = course.NOTEBOOKS / "09_backpropagation.ipynb"
    sources = ["".join(cell.source for cell in slide.cells) for slide in lesson_slides(path)]
    answers = [source.count("<details>") for source in sources if "<details>" in source]
    assert answers == [1] * path.read_text(encoding="utf-8").count("<details>") != []
    assert "exercises.quiz" not in "".join(sources)
