"""The book, opened from disk with the network blocked."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

from shallownets import course, questions
from shallownets.copying import place
from shallownets.publishing import clean_course, site
from shallownets.publishing.book_math import split
from shallownets.translations import using

from ..recording.tiny import tiny_recordings

RAW_LATEX = r"\\(frac|begin|sigma|log|hat|top|displaystyle)|\$\$"
A4 = 680  # CSS pixels between the printed margins
PAGES = [*(path.stem for path in course.lessons()), "experiments", "formulas", "chinese"]
PHONE = {"width": 390, "height": 800}
WIDE = " + ".join(rf"0.{n}08 \times {n}" for n in range(9))
EXTRA_PAGE = f"""# 中文页面

## 为什么要缩放

如果特征的范围相差很大，代价曲面就像一条狭长的
山谷，梯度下降会来回振荡。`<img src=x onerror=alert(1)>`

$$dW = {WIDE} = 0.053$$

{"设 $a = 0.5$，$y = 1$。" * 12}
"""

# The text of whatever is cut off, or has to be scrolled sideways.
TOO_WIDE = """selector => {
    const article = document.querySelector('article'), edges = article.getBoundingClientRect();
    return [...article.querySelectorAll(selector)].filter(each => {
        const box = each.getBoundingClientRect();
        return box.width && (box.right > edges.right + 1 || box.left < edges.left - 1
            || each.scrollWidth > each.clientWidth + 2);
    }).map(each => each.parentNode.textContent.slice(0, 80));
}"""
FIXED = """[...document.querySelectorAll('body *:not(article *)')]
    .filter(each => each.checkVisibility() && getComputedStyle(each).position === 'fixed')
    .map(each => each.textContent.trim()).filter(Boolean)"""
STARTS_A_LINE = """[...document.querySelectorAll('p > .math')].filter(math => {
    if (!/^[，。]/.test(math.nextSibling?.data)) return false;
    const mark = document.createRange();
    mark.setStart(math.nextSibling, 0);
    mark.setEnd(math.nextSibling, 1);
    return mark.getBoundingClientRect().left <= math.parentNode.getBoundingClientRect().left;
}).length"""
FORMULAS = "mjx-container:not(table *) > svg"
BLOCKS = f"{FORMULAS}, pre, table, img, .math-wrapper, .table-wrapper, .output"


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    notebooks, folder = tmp_path_factory.mktemp("notebooks"), tmp_path_factory.mktemp("课 程")
    place(clean_course(solutions=False).files | {"chinese.md": EXTRA_PAGE.encode()}, notebooks)
    with tiny_recordings(tmp_path_factory.getbasetemp() / "cache"):
        site.build(notebooks, folder)
    return folder


def visit(page, book, name):
    page.goto((book / f"{name}.html").as_uri())
    page.evaluate("window.MathJax?.startup?.promise")


@pytest.mark.parametrize("name", PAGES)
def test_a_page_fits_a_laptop_a_phone_and_paper(offline, book, name):
    visit(offline, book, name)
    assert not re.search(RAW_LATEX, offline.locator("article").inner_text())
    assert offline.locator("[data-mjx-error], .xref.myst").count() == 0
    assert offline.locator("article :is(img, mjx-container)").count() > 0
    offline.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert offline.locator("article details:not([open])").count() == 0
    assert offline.evaluate(TOO_WIDE, BLOCKS) == []
    offline.set_viewport_size(PHONE)
    assert offline.evaluate(TOO_WIDE, FORMULAS) == []
    assert offline.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    offline.emulate_media(media="print")
    offline.set_viewport_size({"width": A4, "height": 1000})
    assert offline.evaluate(TOO_WIDE, BLOCKS) == []
    assert offline.evaluate(FIXED) == []  # it would be printed over the text of every page


def test_no_line_starts_with_the_punctuation_after_a_formula(offline, book):
    visit(offline, book, "chinese")
    for width in range(150, 400, 10):
        offline.evaluate(f"document.querySelector('article').style.width = '{width}px'")
        assert offline.evaluate(STARTS_A_LINE) == 0


def test_the_theme_of_a_chinese_book_is_in_chinese(tmp_path):
    place({"01_a.md": EXTRA_PAGE.encode(), "practice/b.md": b"# B"}, tmp_path / "pages")
    with using("zh"):
        site.build(tmp_path / "pages", tmp_path / "book")
    page = (tmp_path / "book/01_a.html").read_text("utf-8")
    assert all(
        word in page for word in ("跳到正文", "本页目录", "上一页", "下一页", "首页", "搜索")
    )


def test_a_phone_reaches_the_lessons_their_sections_and_a_lab(offline, book):
    offline.set_viewport_size(PHONE)
    visit(offline, book, "index")
    lesson = offline.locator(".sidebar-tree").get_by_role("link", name="01 · Loss")
    expect(lesson).not_to_be_in_viewport()
    offline.locator(".nav-overlay-icon").click()
    lesson.click()
    offline.wait_for_url("**/01_loss.html")
    offline.locator(".toc-header-icon").click()
    expect(offline.locator(".toc-tree a:visible").first).to_be_in_viewport()
    offline.get_by_label("prediction a").press("ArrowRight")
    expect(offline.locator(".recorded-lab [role=status]")).to_contain_text("0.693")


def test_a_quiz_is_scored_and_draws_new_questions(offline, book):
    offline.set_viewport_size(PHONE)
    offline.add_init_script("Math.random = () => 0")  # so that it opens on the first seed
    visit(offline, book, "01_loss")
    quiz = offline.locator(".book-quiz")
    expect(offline.get_by_text("sample questions")).to_be_hidden()
    for item, question in zip(quiz.locator("li").all(), questions.draw(1, 0, 6), strict=True):
        if question["number"]:
            item.get_by_role("textbox").press_sequentially(f"{question['number']['value']:.3f}\n")
        else:
            right = [option["right"] for option in question["options"]].index(True)
            item.get_by_role("button").nth(right).press("Enter")
    expect(quiz).to_contain_text("You passed, with 6 of 6.")
    first = quiz.locator("li > div:first-child").all_inner_texts()
    quiz.get_by_role("button", name="New questions").click()
    expect(quiz).not_to_contain_text("You passed")
    assert quiz.locator("li > div:first-child").all_inner_texts() != first
    offline.emulate_media(media="print")
    expect(offline.get_by_text("sample questions")).to_be_visible()


def test_search_finds_english_and_chinese_with_excerpts(offline, book):
    visit(offline, book, "practice/1_loss_cost_sigmoid")
    offline.get_by_role("textbox", name="Search").fill("损失")
    offline.keyboard.press("Enter")
    results = offline.locator("#search-results li")
    expect(results.filter(has_text="01 · Loss").filter(has_text="损失函数").first).to_be_visible()
    box = offline.get_by_role("searchbox")
    for query, expected in [
        ("Likelihoods", "01 · Loss"),
        ("狭长的山谷", "就像一条狭长的山谷，"),  # across a line break of the source
        ("什么是损失函数？", "01 · Loss"),
        ("曲面为何振荡", "来回振荡"),  # not every word is there
        ("ｏｎｅｒｒｏｒ", "<img src=x onerror=alert(1)>"),
    ]:
        box.fill(query)
        expect(results.filter(has_text=expected).first).to_be_visible()
        assert not re.search(RAW_LATEX, offline.locator("#search-results").inner_text())
    box.fill("([qqzz")
    expect(offline.get_by_role("status")).to_contain_text("Nothing was found")
    box.fill("缩放 山谷")
    expect(results.locator("mark")).to_have_text(["缩放", "山谷"])
    results.get_by_role("link").click()
    expect(offline.locator(":target h2")).to_contain_text("为什么要缩放")


def test_a_formula_is_cut_only_outside_its_brackets():
    assert split(r"P(y = 1) = \sum_{i=1} a \qquad b \approx 2") == [
        ["P(y = 1) ", r"{}= \sum_{i=1} a "],
        [" b ", r"{}\approx 2"],
    ]
    whole = r"\begin{aligned} a &= b \\ &= c \quad d \end{aligned}"
    assert split(whole) == [[whole]]
    assert split(r"a = b \tag{1}") == split(r"a \not= b") == split("a = (b") == []


@given(st.lists(st.sampled_from(["a", "=", "{", "}", r"\left(", r"\right)", r"\approx "])))
def test_cutting_a_formula_loses_nothing(tokens):
    latex = "x" + "".join(tokens)
    for first, *rest in split(latex):
        assert first + "".join(piece.removeprefix("{}") for piece in rest) == latex
