"""A cause is true of the code that was typed, and not only of its numbers."""

# ruff: noqa: E501

import pytest

from helpers import exercises
from shallownets import translations

from .answers import answer


def check(name, text):
    return exercises.check(name, answer(name, text))


@pytest.mark.parametrize(
    "name, text, said, not_said",
    [
        ("sigmoid", "1 / (1 + np.exp(-abs(z)))", "`abs`", "tanh"),
        ("loss", "log(1 - A) => log(2 - A)", "taken to be 2", "log1p"),
        ("loss", "log(1 - A) => log1p(1 - A)", "log1p", "taken to be 2"),
        ("cost", "log(1 - A) => log(A - 1)", "negative number", "of Y"),
        ("logistic.accuracy", "A > 0.5 => A > 0", "threshold of 0", "brackets"),
        ("logistic.train", "(A - Y) => (Y - A)", "Y − A", "step is added"),
        ("logistic.train", "- learning => + learning", "step is added", "Y − A"),
        ("network.train", "learning_rate * db1 => learning_rate * db2", "db2 is used", "dZ2"),
        ("nn_model", " / m =>", "1/m is missing", "fixed number"),
        ("nn_model", '"A2"] - Y => "A2"] @ Y', "matrix product", "cost"),
        ("model", "X, (A - Y).T => A - Y, X.T", "each gradient", "starts with shape"),
        ("network.backward", '"db1": db1 => "db1": db1[None]', "`reshape`", "keepdims"),
        ("update", "new[k] = params[k] - => new[k] -=", "is in `params`", "`grads` has no"),
        ("update", '"d" + k => k', "`grads` has no", "is in `params`"),
        ("logistic.backward", "dw = np => grads = {}; grads['dw'] += np", 'no key "dw"', "`params`"),
        ("optimize", 'grads["dw"] => grads["dW"]', '`grads` has "dw" and "db"', "`params`"),
        ("scale", "(X_test - mean) / spread => X_test", "returned as it came", "X_train is"),
        ("initialize_with_zeros", ", 0.0 => , 1.0", "number 0.0", "array"),
        ("network.initialize", "np.zeros((n_h, 1)) => np.arange(n_h)[:, None]", "not all zeros", "random values"),
        ("initialize_parameters", "zeros((n_y, 1)) => zeros((1, n_y))", "transposed", "fixed"),
        ("initialize_parameters", "randn(n_y, n_h) => randn(1, n_h)", "fixed", "transposed"),
        ("primer.format", "{cost:.3f} => {round(cost, 3)}", "three decimal", "Both numbers"),
        ("primer.format", "{cost:.3f}, => {cost:.3f};", "Both numbers", "three decimal"),
    ],
)  # fmt: skip
def test_the_cause_is_the_one_that_was_typed(name, text, said, not_said):
    message = check(name, text).message
    assert said in message and not_said not in message


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    "text, mistake",
    [
        ("(z > 0) and z", "if on an array"),
        ("list(map(math.exp, z))", "math on an array"),
        ("(z > 0) - (z < 0)", "arithmetic on booleans"),
        ("round(z)", "built-in round"),
        ("np.float(z)", "removed from NumPy"),
        ("np.mat(z)", "np.matrix"),
        ("sigmoid()", "argument missing"),
        ("helpers.sigmoid()", "argument missing"),
        ("sigmoid(z, z)", "too many arguments"),
        ("out = []\nout += z.item(0)", "+= on a list"),
        ("out = []\nout[0] = z", "index out of range"),
        ("np.random.randn(z.shape)", "sizes in brackets"),
        ("np.exp + 1", "function not called"),
        ("2 * {'z': z}", "arithmetic on a dictionary"),
        ("z * print()", "None used"),
        ("np.sum(z, keepdim=True)", "unknown option"),
        ("z.reshape(-1, -1)", "reshape does not fit"),
        ("d = {1: z}\nfor k in d: d[k + 1] = z", "keys added in a loop"),
        ("helpers.sigmoid(np.log(z))", "not finite"),
    ],
)
def test_an_error_gets_its_own_advice_in_any_language(text, mistake, language):
    with translations.using(language):
        assert check("relu", text).mistake == mistake


def test_the_example_is_the_call_that_failed():
    feedback = check("logistic.train", "  dw = X =>   assert i < 2\n  dw = X")
    assert (feedback.mistake, feedback.example.inputs["steps"]) == ("failed assert", "3")


def test_a_model_that_no_mistake_explains_still_gets_feedback():
    assert check("model", 'grads["dw"] => np.cos(grads["dw"])').mistake == "unknown"
