"""The sections of the lessons, the appendix and the errata that feedback points to."""

import contextlib
import json
from html import escape
from pathlib import Path
from typing import NamedTuple

from ..translations import heading
from .text import _, as_html

_LINK = "text-decoration:underline"


class Section(NamedTuple):
    """A `##` heading of a lesson or another page. `lesson` is the file's stem."""

    lesson: str
    title: str

    def __str__(self) -> str:
        sentence = {
            "appendix_floating_point": _("See the appendix on floating point, “{title}”."),
            "0_primer": _("See the primer, “{title}”."),
            "errata": _("See the errata page, “{title}”."),
        }.get(self.lesson, _("See lesson {number}, “{title}”."))
        return str(sentence.format(number=self.lesson[:2], title=self.heading)).replace("?”.", "?”")

    @property
    def heading(self) -> str:
        """The title in the reader's language."""
        return heading(self.lesson, self.title)

    @property
    def file(self) -> str:
        others = {"errata": "errata.md", "0_primer": "practice/0_primer.ipynb"}
        return others.get(self.lesson, f"{self.lesson}.ipynb")

    def link(self) -> str:
        """The sentence as HTML: a link, if the course is in or above the notebook's folder."""
        for path in (f"{'../' * depth}{self.file}" for depth in range(4)):
            with contextlib.suppress(OSError):
                if Path(path).is_file():
                    address = escape(f"{path}#{self._anchor(Path(path))}")
                    return f'<a href="{address}" style="{_LINK}">{as_html(str(self))}</a>'
        return as_html(str(self))

    def _anchor(self, path: Path) -> str:
        # JupyterLab cannot follow a link to a heading such as “A − Y”, but it can find its cell.
        # A translated Markdown page has an anchor for each English heading.
        if self.heading != self.title or not self.title.isascii():
            headings = {f"## {self.title}", f"## {self.heading}"}
            with contextlib.suppress(ValueError, KeyError):
                for cell in json.loads(path.read_bytes())["cells"]:
                    if headings & set("".join(cell["source"]).splitlines()):
                        return f"cell-id={cell['id']}"
        return self.title.replace("`", "").replace(" ", "-")


LOSS = Section("01_loss", "The loss")
LOG_OF_ZERO = Section("appendix_floating_point", "The loss of a perfect prediction")
SQUARED_ERROR = Section("01_loss", "Why not squared error?")
COST = Section("02_cost", "Why divide by m?")
BRACKETS = Section("02_cost", "A common mistake: the missing brackets")
SIGMOID = Section("03_sigmoid", "The sigmoid")
SIGMOID_SLOPE = Section("03_sigmoid", "The slope of the sigmoid")
SIGMOID_OVERFLOW = Section("appendix_floating_point", "Overflow in the sigmoid")
PREDICTION = Section("03_sigmoid", "The prediction")
OUTPUT_ERROR = Section("04_gradient_descent", "Where does dZ = A − Y come from?")
MEAN = Section("04_gradient_descent", "Where does 1/m go?")
BIAS_SUM = Section("04_gradient_descent", "Why is db a sum?")
UPDATE = Section("04_gradient_descent", "The update")
FORWARD = Section("05_vectorization", "The forward pass in one line")
BACKWARD = Section("05_vectorization", "The backward pass in three lines")
PRODUCTS = Section("05_vectorization", "Matrix or element-wise product?")
FLAT_TRAP = Section("05_vectorization", "The (m,) trap")
FLATTEN = Section("06_logistic_regression", "From pictures to columns")
SCRAMBLED = Section("06_logistic_regression", "A common mistake: reshaping straight to columns")
SCALING = Section("06_logistic_regression", "Scale the inputs")
ALGORITHM = Section("06_logistic_regression", "The whole algorithm")
SCORING = Section("06_logistic_regression", "Predict and score")
TANH = Section("07_activations", "tanh")
TANH_SLOPE = Section("07_activations", "The slope of tanh")
TANH_OVERFLOW = Section("appendix_floating_point", "Overflow in tanh")
RELU = Section("07_activations", "ReLU and leaky ReLU")
LAYERS = Section("08_forward_propagation", "Stack the columns")
NO_TRANSPOSE = Section("08_forward_propagation", "Why is w transposed but W not?")
LAYER_2_INPUT = Section("08_forward_propagation", "A common mistake: layer 2 reads x")
LINE_1 = Section("09_backpropagation", "Line 1: the output's error")
LINES_2_3 = Section("09_backpropagation", "Lines 2 and 3: the output's parameters")
LINE_4 = Section("09_backpropagation", "Line 4: the hidden errors")
LINES_5_6 = Section("09_backpropagation", "Lines 5 and 6: the hidden parameters")
NO_HIDDEN_LABELS = Section("09_backpropagation", "Why isn't dZ1 = A1 − Y?")
TWO_PRODUCTS = Section("09_backpropagation", "A common mistake: the two products in dZ1")
KEEPDIMS = Section("09_backpropagation", "A common mistake: no keepdims")
RANDOM = Section("10_initialization", "Start at random")
ZEROS = Section("10_initialization", "Start from zeros")
TWINS = Section("10_initialization", "Twins stay twins")
LARGE = Section("10_initialization", "Large weights saturate")
DRAW = Section("10_initialization", "Why 0.01, and why a normal draw?")
WHOLE_NETWORK = Section("11_two_layer_network", "The whole network")
LOOP = Section("11_two_layer_network", "The loop")
COPIED_SHAPE = Section("errata", "W2 with the shape of W1")
COPIED_NAME = Section("errata", "W1 twice, and W2 never")
PLAIN_ZERO = Section("errata", "b2 as a plain zero")
