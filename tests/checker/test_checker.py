"""The checker's promises: what it says, what it survives, and what it leaves untouched."""

import functools
import gc
import inspect
import operator
import random
import re
import subprocess
import sys
import types
import warnings

import nbformat
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

import helpers
from helpers import exercises
from shallownets import course, practice
from shallownets.checker import CATALOGUE, Section, formula, running

from . import mutants
from .answers import answer, define
from .answers_tried import RIGHT, WRONG

FUNCTIONS = mutants.FORMULAS


def written_out(name):
    """The helper's source, as if a learner had typed it."""
    helper = inspect.unwrap(operator.attrgetter(name)(helpers))
    names = helper.__globals__ | {"__name__": "__main__"}
    return types.FunctionType(helper.__code__, names, argdefs=helper.__defaults__)


def sentences(message):
    prose = re.sub(r"`[^`]*`", "code", message)
    return len(re.findall(r"[.?]”?(?: |$)", prose))


@pytest.mark.parametrize("name", FUNCTIONS)
def test_each_helper_solves_its_exercise(name):
    feedback = exercises.check(name, written_out(name))
    assert feedback.passed and feedback.message.startswith("Correct.") and not feedback.mistake


@pytest.mark.parametrize("name", FUNCTIONS)
def test_handing_the_job_to_its_own_helper_earns_nothing(name):
    helper = operator.attrgetter(name)(helpers)
    wrappers = [functools.partial(helper), inspect.unwrap(helper), lambda *given: helper(*given)]
    for function in (helper, *wrappers):
        feedback = exercises.check(name, function)
        assert not feedback.passed and feedback.mistake == "handed in the helper itself"
        assert f"`helpers.{name}`" in feedback.message


@pytest.mark.parametrize(
    "name, text",
    [
        ("cost", "helpers.loss(A, Y).mean()"),
        ("loss", "np.vectorize(lambda a, y: helpers.cost([[a]], [[y]]))(A, Y)"),
        ("sigmoid", "(1 + helpers.tanh(z / 2)) / 2  # not helpers.sigmoid(z)"),
    ],
)
def test_a_different_helper_may_be_called(name, text):
    assert exercises.check(name, answer(name, text)).passed


@pytest.mark.parametrize("name", CATALOGUE)
def test_every_spelling_agrees_with_the_helper_and_every_known_mistake_differs(name):
    def agrees(tree, line, case):
        try:
            with np.errstate(all="ignore"):
                value = formula.evaluate(tree, case.values)
        except (formula.Clash, ValueError):
            return False
        right = case.values[line.name]
        return np.shape(value) == np.shape(right) and np.allclose(value, right)

    for line in CATALOGUE[name].lines:
        cases = [p for p in CATALOGUE[name].cases if line in p.lines and not p.corner]
        assert len(cases) >= 3
        assert all(agrees(tree, line, case) for tree in line.trees for case in cases)
        for mistake in line.mistakes:
            tree = mistake.formula if callable(mistake.formula) else formula.parse(mistake.formula)
            assert not all(agrees(tree, line, case) for case in cases), mistake


def test_right_answers_pass():
    feedback = [(text, exercises.check(name, answer(name, text))) for name, text in RIGHT]
    assert [each for each in feedback if not each[1].passed] == []


@pytest.mark.parametrize("name", FUNCTIONS)
def test_mistakes_are_named(name):
    for text, mistake in WRONG[name].items():
        feedback = exercises.check(name, answer(name, text))
        assert not feedback.passed and feedback.attempted, text
        assert feedback.mistake == mistake, text
        assert sentences(feedback.message) <= 3, feedback.message
        assert feedback.message.endswith(str(feedback.section))


def test_every_mutant_that_changes_the_result_is_rejected():
    grades = []
    for mutant in mutants.mutants(FUNCTIONS):
        feedback = exercises.check(mutant.exercise, mutants.define(mutant.source))
        assert feedback.passed != mutants.changes_result(mutant), mutant.source
        assert sentences(feedback.message) <= 3, feedback.message
        if not feedback.passed:
            grades.append(mutants.grade(mutant, feedback))
    assert len(grades) > 700 and grades.count("true cause") > 0.7 * len(grades)


def test_every_cited_section_exists():
    sections = {each for each in gc.get_objects() if type(each) is Section}
    assert len(sections) > 40
    for section in sections:
        path = course.NOTEBOOKS / section.file
        if path.suffix == ".md":
            lines = path.read_text("utf-8").splitlines()
        else:
            lines = [cell.source.partition("\n")[0] for cell in nbformat.read(path, 4).cells]
        assert f"## {section.title}" in lines, section


@pytest.mark.parametrize(
    "file, words",
    [
        ("02_cost.ipynb", "lesson 02"),
        ("appendix_floating_point.ipynb", "the appendix on floating point"),
        ("errata.md", "the errata page"),
    ],
)
def test_a_citation_links_to_its_section_from_any_folder(file, words, tmp_path, monkeypatch):
    def link():
        return Section(file.partition(".")[0], "Why m?").link()

    (tmp_path / "practice").mkdir()
    monkeypatch.chdir(tmp_path)
    assert link() == f"See {words}, “Why m?”"
    (tmp_path / file).touch()
    assert link().startswith(f'<a href="{file}#Why-m?"') and f">See {words}, “Why m?”<" in link()
    monkeypatch.chdir("practice")
    assert link().startswith(f'<a href="../{file}#Why-m?"')


def test_a_heading_beyond_ascii_is_linked_by_its_cell(tmp_path, monkeypatch):
    cells = [nbformat.v4.new_markdown_cell(text) for text in ("## Other", "## A − Y\n\nText")]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "04_x.ipynb")
    monkeypatch.chdir(tmp_path)
    assert f'"04_x.ipynb#cell-id={cells[1].id}"' in Section("04_x", "A − Y").link()


def test_an_unknown_cause_is_admitted_with_the_first_difference():
    feedback = exercises.check("sigmoid", lambda z: np.cos(3 * z + 1) / 7)
    assert feedback.mistake == "unknown"
    assert "at [0, 0], where 0.1192 is expected. The checker cannot tell" in feedback.message


ANYTHING = st.recursive(
    st.none()
    | st.text(max_size=3)
    | st.floats()
    | st.integers()
    | st.complex_numbers()
    | arrays.arrays(float, arrays.array_shapes(min_dims=0, max_dims=3, min_side=0, max_side=4)),
    lambda inner: st.lists(inner, max_size=2) | st.tuples() | st.tuples(inner, inner),
    max_leaves=3,
)


@given(value=ANYTHING, which=st.integers(0, 3))
def test_any_result_gets_feedback(value, which):
    def spoilt(solution, *arguments):
        right = solution(*arguments)
        return right | {list(right)[which % len(right)]: value} if type(right) is dict else value

    for name in FUNCTIONS:
        feedback = exercises.check(name, functools.partial(spoilt, written_out(name)))
        assert feedback.message and feedback._repr_html_(), name
        assert not feedback.passed or name == "network.initialize"  # whose biases are constant


@pytest.mark.parametrize(
    "body, mistake",
    [
        ("while True:\n pass", "endless loop"),
        ("while True: pass\n", "endless loop"),
        ("while True:\n try:\n  z = z + 1\n except Exception:\n  pass", "endless loop"),
        ("while True:\n print(z)", "endless loop"),
        ("import sys\nsys.exit(1)", "exit"),
        ("return f(z)", "calls itself"),
        ("raise OSError('One. Two. Three.')\n", "OSError"),
        ("assert False\n", "failed assert"),
        ("yield z\n", "not numbers"),
        ("return np.exp", "not numbers"),
    ],
)
def test_accidents_become_messages(body, mistake, monkeypatch):
    if "print" in body:  # which is stopped by the clock, and not by the count of instructions
        monkeypatch.setattr(sys.modules[running.run.__module__], "MOST_SECONDS", 0.2)
    feedback = exercises.check("sigmoid", answer("sigmoid", body))
    assert feedback.mistake == mistake and sentences(feedback.message) <= 3


def test_nothing_outlasts_a_check(capsys):
    def state():
        settings = np.geterr(), np.get_printoptions(), list(warnings.filters), sys.gettrace()
        return settings, np.random.get_state()[1].tolist(), random.getstate(), np.random.seed

    def meddler(z):
        np.seterr(all="raise")
        np.set_printoptions(precision=1)
        warnings.simplefilter("error")
        random.seed(1)
        np.random.seed(1)
        np.random.seed = 3
        helpers.sigmoid = None
        print("hello")
        z[:] = 0

    before = state()
    assert exercises.check("sigmoid", meddler).printed == "hello"
    assert state() == before and capsys.readouterr().out == ""
    assert exercises.check("tanh", lambda z: 2 * helpers.sigmoid(2 * z) - 1).passed


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_blank_is_not_an_attempt(name):
    for blank in (define("def f(*arguments):\n raise NotImplementedError"), None):
        feedback = exercises.check(name, blank)
        assert not (feedback.passed or feedback.attempted or feedback.mistake)
        assert "not attempted yet" in feedback.message


def test_calling_a_blank_is_an_attempt():
    source = "def loss(A, Y):\n raise NotImplementedError\ndef f(A, Y):\n return loss(A, Y).mean()"
    feedback = exercises.check("cost", define(source))
    assert feedback.attempted and "`loss`" in feedback.message


@pytest.mark.parametrize(
    "name, text, note",
    [
        ("sigmoid", "1 / (1 + np.exp(-z))", "overflows"),
        ("tanh", "np.sinh(z) / np.cosh(z)", "overflows"),
        ("loss", "Y => Y", "log 0"),
        ("update", "new = {} => new = params", "changes the `params`"),
    ],
)
def test_a_fragile_right_answer_passes_with_a_note(name, text, note):
    feedback = exercises.check(name, answer(name, text))
    assert feedback.passed and note in feedback.message and not feedback.mistake


def test_any_generator_passes_every_time():
    function = answer("network.initialize", "np.random.randn( => draw(")
    function.__globals__["draw"] = lambda *shape: generator.standard_normal(shape)
    generator = np.random.default_rng(0)
    assert all(exercises.check("network.initialize", function) for _ in range(300))


def test_the_notebook_shows_both_results_and_escapes_the_learners_text():
    html = exercises.check("relu", np.abs)._repr_html_()
    assert all(title in html for title in ("z, shape (2, 3)", "your result", "expected"))
    noisy = answer("relu", "print('<i>hi</i>')\nreturn z < '<b>bold</b>'")
    html = exercises.check("relu", noisy)._repr_html_()
    assert "&lt;i&gt;hi" in html and "&lt;b&gt;bold" in html and "<i>" not in html


def test_misuse_is_explained():
    with pytest.raises(ValueError, match="Did you mean 'network.backward'"):
        exercises.check("network_backward", print)
    with pytest.raises(ValueError, match="name of the exercise first"):
        exercises.check(np.tanh, "tanh")
    assert exercises.check("tanh", np.tanh(1.0)).mistake == "not a function"
    assert exercises.check("cost", lambda A: A).mistake == "wrong arguments"


@pytest.fixture
def results():
    with practice.recording_in(practice.Results()) as fresh:
        yield fresh


def test_results_are_kept_apart(results):
    with practice.recording_in(practice.Results()) as inner:
        exercises.check("tanh", np.tanh)
    assert (list(inner.latest), results.latest) == (["tanh"], {})


def test_the_summary_follows_the_latest_check(results, capsys):
    exercises.check("tanh", np.tan)
    exercises.check("relu", np.abs)
    exercises.check("tanh", np.tanh)
    assert repr(exercises.summary("tanh", "relu", "cost")).splitlines() == [
        "1 of 3 passed",
        "✓ tanh: passed",
        "✗ relu: not right yet",
        "○ cost: not attempted yet",
    ]
    assert exercises.ready("tanh") and not exercises.ready("tanh", "cost")
    assert "not attempted yet: cost" in capsys.readouterr().out


def test_the_checker_needs_only_the_maths():
    code = "import sys, helpers.exercises; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {
        "matplotlib",
        "shallownets.plots",
        "shallownets.labs",
        "shallownets.datasets",
    } & set(loaded)


@pytest.mark.parametrize(
    "name, text, words",
    [
        ("cost", "round(helpers.loss(A, Y).mean(), 3)", "rounded to 3"),
        ("cost", "round(helpers.loss(A, Y).mean(), 4)", "rounded to 4"),
        ("sigmoid", "1 / (1 + 2.718**-z)", "2.718 for e"),
        ("cost", "np.sum => sum", "Python's own `sum`"),
        ("cost", "shape[1] => shape", "whole shape"),
        ("cost", "helpers.loss(A, Y).sum() / Y.shape", "whole shape"),
        ("cost", "log(1 - A) => log(1 - Y)", "taken of Y"),
        ("cost", "m = Y.shape[1] => pass", "read it from the shape"),
        ("loss", "log(A) => log(a)", "the argument is `A`"),
        ("logistic.forward", "w, b = => _, b =", 'params["w"]'),
        ("update", "learning_rate * => alpha *", "called `learning_rate`"),
        ("relu", "a = z * (z > 0)\nraise NotImplementedError", "Delete that line"),
        ("relu", "raise NotImplementedError\nreturn np.maximum(0, z)", "Delete that line"),
        ("network.initialize", "return => raise NotImplementedError\n return", "Delete that line"),
    ],
)
def test_the_message_points_at_what_was_typed(name, text, words):
    feedback = exercises.check(name, answer(name, text))
    assert words in feedback.message and sentences(feedback.message) <= 3


@pytest.mark.parametrize(
    "name, text, title",
    [
        ("cost", " + (1 - Y) * np.log(1 - A) =>", "The loss"),
        ("cost", "np.log(1 - A) => (1 - np.log(A))", "The loss"),
        ("cost", "log(1 - A) => log(1 - Y)", "The loss"),
        ("cost", "np.log => np.log10", "The loss"),
        ("cost", "-1 / m => -1", "Why divide by m?"),
        ("network.backward", "W2.T => w2.T", "Line 4: the hidden errors"),
    ],
)
def test_the_cited_section_teaches_the_part_that_is_wrong(name, text, title):
    assert f"“{title}”" in exercises.check(name, answer(name, text)).message


def test_a_far_fetched_pair_of_mistakes_is_not_blamed():
    function = answer("logistic.backward", "np.dot(X, dZ.T) / m => 1 / (m * X @ dZ.T)")
    assert "three times" not in exercises.check("logistic.backward", function).message
