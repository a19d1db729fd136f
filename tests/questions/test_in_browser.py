import json

import pytest
from playwright.sync_api import expect

from shallownets import copying, progress_record
from shallownets.questions import LESSONS, QUIZ_SCRIPT, QUIZ_STYLE, draw, quiz_data

from .. import browser


@pytest.fixture
def plain_page(page):
    """A page with the quiz's script and nothing else."""
    page.set_content("<div id=quiz></div>")
    page.add_style_tag(path=QUIZ_STYLE)
    exported = "Object.assign(window, {mount, judge, readNumber})"
    page.add_script_tag(content=QUIZ_SCRIPT.read_text("utf-8") + exported, type="module")
    page.wait_for_function("() => window.mount !== undefined")
    return page


def answer(item, question, right=True):
    if number := question["number"]:
        value = number["value"] if right else number["mistakes"][0]["value"]
        item.locator("input").fill("")
        item.locator("input").press_sequentially(f"{value:.3f}".replace(".", ","))
        item.page.keyboard.press("Enter")
    else:
        place = [option["right"] for option in question["options"]].index(right)
        item.locator(".option").nth(place).press("Enter")


def test_numbers_are_read_and_judged_as_people_write_them(plain_page):
    halves = [
        "0.5",
        "0,5",
        ".5",
        "1/2",
        " 1 / 2 ",
        "０．５",
        "１／２",
        "0。5",
        "+0.5",
        "50%",
        "5e-1",
    ]
    expected = dict.fromkeys([*halves, "= 0.5", "-1/-2"], 0.5)
    expected |= dict.fromkeys(["-0.5", "−0.5", "– 0,5", "－０，５", "1/-2"], -0.5)
    expected |= dict.fromkeys(["", " ", "a", "1 2", "1/0", "1.2.3", "0x10", "2²", "1½", "1e999"])
    read = "texts => texts.map(text => readNumber(text)?.value ?? null)"
    assert dict(zip(expected, plain_page.evaluate(read, list(expected)), strict=True)) == expected

    def verdicts(value, tolerance, *texts):
        number = {"value": value, "tolerance": tolerance, "mistakes": []}
        judged = "([number, texts]) => texts.map(text => judge(number, text).verdict)"
        return set(plain_page.evaluate(judged, [number, texts]))

    assert verdicts(0.693147, 0.0015, "0.693", "0.69", "0.694", "0.69315") == {"right"}
    assert verdicts(0.693147, 0.0015, "0.68", "0.697", "1", "-0.693") == {"wrong"}
    assert verdicts(0.693147, 0.0015, "0.7") == verdicts(0.0533, 0.0015, "0.05") == {"coarse"}
    assert verdicts(73, 0, "73", "73.0") == {"right"} and verdicts(73, 0, "73.004") == {"wrong"}


def test_every_rounded_answer_passes_and_every_mistake_gets_its_own_words(plain_page, drawn):
    numbers = [q["number"] for lesson in LESSONS for q in drawn(lesson) if q["number"]]
    misjudged = """text => JSON.parse(text).filter(number => {
        const texts = value => [value.toFixed(number.tolerance ? 3 : 6)].concat(
            number.tolerance && Math.abs(value) >= 0.1 ? value.toFixed(2) : []);
        return texts(number.value).some(text => judge(number, text).verdict !== "right")
            || number.mistakes.some(({value, explanation}) =>
                texts(value).some(text => judge(number, text).explanation !== explanation));
    })"""
    assert len(numbers) > 1000 and plain_page.evaluate(misjudged, json.dumps(numbers)) == []


def test_a_quiz_runs_from_its_data_with_no_kernel(plain_page):
    page, data = plain_page, quiz_data(2, [0, 1])
    page.set_viewport_size({"width": 390, "height": 800})
    page.evaluate("data => { Math.random = () => 0; mount(quiz, data) }", data)
    items, questions = page.locator("li"), data["rounds"][0]
    items.first.locator("input").fill("I do not know")
    page.keyboard.press("Enter")
    expect(items.first).to_contain_text("This try does not count.")
    for place, question in enumerate(questions):
        answer(items.nth(place), question, right=place not in (1, 5))
    answer(items.nth(1), questions[1])
    expect(items.nth(1)).to_contain_text("Only the first try counts")
    page.get_by_text("Show the solution").click()
    expect(items.last).to_contain_text("The answer:")
    expect(page.locator(".result")).to_contain_text("You scored 4 of 6, and need 5.")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.get_by_role("button", name="New questions").click()
    for place, question in enumerate(data["rounds"][1]):
        answer(items.nth(place), question)
    expect(page.locator(".result")).to_have_text("You passed, with 6 of 6.")


def test_a_quiz_in_jupyterlab_saves_its_score_and_reopens_as_samples(page, tmp_path, address):
    copying.place({"a.txt": b""}, tmp_path)
    source = "from helpers import exercises\nexercises.quiz(5, seed=3)"
    browser.write_notebook(tmp_path / "quiz.ipynb", source)
    blocked = browser.block_outside(page)
    browser.run_all(page, address("quiz.ipynb"))
    items = page.locator(".shallownets-quiz li")
    expect(items).to_have_count(6)
    page.get_by_role("button", name="New questions").click()
    expect(page.locator(".shallownets-quiz > p").first).to_be_focused()
    page.keyboard.type("xdd")  # these would cut and delete the cell
    for place, question in enumerate(draw(5, 4, 6)):
        answer(items.nth(place), question, right=place > 0)
    expect(page.get_by_text("Your best score is saved.")).to_be_visible()
    record = json.loads((tmp_path / progress_record.FILE).read_bytes())
    assert record["quizzes"] == {"5": {"passed": True, "score": 5, "total": 6}}
    expect(page.locator(".shallownets-saved")).to_be_hidden()

    browser.command(page, "docmanager:save")
    page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    page.get_by_role("button", name="New questions").click()
    expect(page.get_by_text("Python is not answering.")).to_be_visible()
    browser.open_notebook(page, address("quiz.ipynb"))
    expect(page.locator(".shallownets-saved details").first).to_be_visible()
    expect(page.get_by_text("model not found")).to_be_hidden()
    assert not blocked
