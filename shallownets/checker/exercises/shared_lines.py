"""Lines and wording that several exercises have in common."""

from ..sections import SIGMOID, Section
from ..text import _
from .exercise import Line, Mistake

ELEMENT_WISE = _("an element-wise product (`*`) is used where a matrix product is needed")
ONE_NUMBER = _(
    "The numbers are right: it must be one plain number, so sum with no axis or take it out with "
    "`.item()`."
)


def weight_gradient(name: str, left: str, right: str, section: Section, why: Section) -> Line:
    return Line(
        name,
        [f"{left} @ {right}.T / m"],
        section,
        [
            Mistake(f"{left} * {right} / m", "element-wise product", ELEMENT_WISE, why),
            Mistake(
                f"sum({left} * {right}) / m",
                "summed over everything",
                _("the products are summed into one number, where each weight needs its own sum"),
            ),
        ],
        _(
            "The numbers are right: a gradient has its parameter's shape, so check the order of "
            "the product, and that nothing flattens it."
        ),
    )


def unsummed(row: str) -> Mistake:
    """Summing one row down its columns changes nothing, so two mistakes look alike."""
    return Mistake(
        f"{row} / m",
        "never summed, or wrong axis",
        _(
            "{row} is never summed over the examples, as the sum is missing or has the wrong axis"
        ).format(row=row),
    )


def output_activation(name: str, z: str, product: str, section: Section) -> Line:
    """An output unit's probability."""
    mistakes = [
        Mistake(
            f"{z} > 0",
            "predictions for probabilities",
            _("{name} is rounded to 0 or 1").format(name=name),
        ),
        Mistake(
            f"sigmoid(-{z})",
            "sign of the exponent",
            _("the sigmoid's exponent has the wrong sign"),
            SIGMOID,
        ),
        Mistake(
            f"exp({z}) / sum(exp({z}))", "softmax", _("a softmax is used in place of the sigmoid")
        ),
        Mistake(
            f"1 + exp(-{z})", "no brackets", _("the sigmoid's denominator has no brackets"), SIGMOID
        ),
        Mistake(
            f"sigmoid({product})",
            "bias left out",
            _("{name} is worked out without the bias").format(name=name),
        ),
        Mistake(
            f"sigmoid({product}) + b{name[1:]}",
            "bias added late",
            _("the bias is added after the sigmoid"),
        ),
        Mistake(
            f"sigmoid({product} - b{name[1:]})",
            "sign of the bias",
            _(
                "the brackets in `np.exp(-(… + {bias}))` are missing, or the bias is subtracted"
            ).format(bias=f"b{name[1:]}"),
            SIGMOID,
        ),
    ]
    return Line(name, [f"sigmoid({z})", f"1 / (1 + exp(-{z}))"], section, mistakes)


def output_error_mistakes(A: str) -> list[Mistake]:
    slope = f"(-Y / {A} + (1 - Y) / (1 - {A}))"
    return [
        Mistake(
            f"Y - {A}",
            "wrong sign",
            _("the sign is reversed, by taking the error as Y − {A} or by a stray minus").format(
                A=A
            ),
        ),
        Mistake(
            slope,
            "dA for dZ",
            _("d{A}, the slope along {A}, is not taken back through the sigmoid").format(A=A),
        ),
        Mistake(
            f"({A} - Y) * {A} * (1 - {A})",
            "sigmoid's slope twice",
            _("the output's error is multiplied by the sigmoid's slope, which it already includes"),
        ),
        Mistake(
            f"({A} - Y) * (1 - {A}**2)",
            "extra slope",
            _("the output's error is multiplied by tanh's slope, which does not belong there"),
        ),
        Mistake(
            f"({A} > 0.5) - Y",
            "predictions for probabilities",
            _(
                "the error is taken from the 0 or 1 predictions, and not the probabilities {A}"
            ).format(A=A),
        ),
        Mistake(f"({A} - Y)**2", "error squared", _("the output's error is squared")),
        Mistake(
            f"abs({A} - Y)", "error without sign", _("the output's error loses its sign to `abs`")
        ),
        Mistake(
            f"-Y * log({A}) - (1 - Y) * log(1 - {A})",
            "loss for its slope",
            _("the loss is used in place of its slope"),
        ),
    ]
