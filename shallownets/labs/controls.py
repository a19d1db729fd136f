"""The labs' controls, labelled and sized alike."""

import math
import numbers
from collections.abc import Callable, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from helpers.activations import ACTIVATIONS

from ..datasets import SHAPES
from ..translations import N_, _
from .wording import listed

STATIC = Path(__file__).parent / "static"
# The browser takes changes one by one, and snaps after each. So stops change by way of this one.
_FINEST_STEP = 1e-6
_SHAPE_NAMES = N_("flower"), N_("moons"), N_("circles"), N_("xor"), N_("spiral"), N_("blobs")


class _LogSlider(widgets.FloatLogSlider):
    """The browser snaps a slider to its nearest stop, so the stops are counted from the value."""

    min: float
    max: float

    def __init__(self, value: float, low: float, high: float, **look: Any) -> None:
        self._ends = low, high
        super().__init__(value=value, step=0.1, **self._span(value), **look)
        self.limits = min(low, 10**self.min), max(high, 10**self.max)

    def _span(self, value: float) -> dict[str, float]:
        ends = (math.log10(value) + round(math.log10(end / value), 1) for end in self._ends)
        return dict(zip(("min", "max"), ends, strict=True))

    def move_to(self, value: float) -> None:
        span = self._span(value)
        if abs(span["min"] - self.min) > 1e-9:
            self.step = _FINEST_STEP
            self.min, self.max = span["min"], span["max"]
        self.value = value
        self.step = 0.1


class _OpenStops(widgets.SelectionSlider):
    """A slider through some numbers, which also takes any number between them."""

    options: Sequence[float]

    def __init__(self, options: Sequence[float], **rest: Any) -> None:
        self._stops, self.limits = options, (min(options), max(options))
        super().__init__(options=options, **rest)

    def move_to(self, value: float) -> None:
        options = tuple(sorted({*self._stops, value}))
        with self.hold_sync():
            if value not in self.options:
                self.options = options
            self.value = value


def _look(label: str) -> dict[str, Any]:
    return {
        "description": label,
        "style": {"description_width": "88px"},
        "layout": widgets.Layout(width="auto"),
    }


def slider(
    label: str, value: float, low: float, high: float, step: float = 1, digits: int = 2
) -> widgets.Widget:
    """A slider of whole numbers if `value` and `step` are ints, otherwise of decimals."""
    span = {"value": value, "min": low, "max": high, "step": step}
    if isinstance(value, int) and isinstance(step, int):
        return widgets.IntSlider(**span, **_look(label))
    return widgets.FloatSlider(**span, readout_format=f".{digits}f", **_look(label))


def learning_rate(value: float, low: float = 0.001, high: float = 100) -> widgets.Widget:
    """A log-scale slider with ten stops to each factor of ten."""
    return _LogSlider(value, low, high, readout_format=".3r", **_look(_("learning rate")))


def stops(label: str, value: Any, options: Sequence[Any]) -> widgets.Widget:
    """A slider through a list of values, or of (text, value) pairs."""
    made = widgets.SelectionSlider(options=options, value=value, **_look(label))
    return made.add_class("shallownets-stops")


def open_stops(label: str, value: float, options: Sequence[float]) -> widgets.Widget:
    """A slider through a list of numbers, to be shown `with_number_box` for those between."""
    return _OpenStops(options, value=value, readout=False, **_look(label))


def with_number_box(control: widgets.Widget, move: Callable[[float], None]) -> widgets.Widget:
    """An `open_stops` slider, beside a box that calls `move` with any number typed into it."""
    low, high = control.limits
    box = widgets.BoundedFloatText(
        control.value, min=low, max=high, step=None, description=control.description
    )
    box.layout.width, box.layout.flex, control.layout.flex = "62px", "none", "1 1 0"
    box.add_class("shallownets-number")
    box.observe(lambda change: move(change.new) if change.new != control.value else None, "value")
    control.observe(lambda change: setattr(box, change.name, change.new), ["value", "disabled"])
    return widgets.HBox([control, box], layout={"align_items": "center", "overflow": "hidden"})


def choice(label: str, value: Any, options: Sequence[Any]) -> widgets.Widget:
    """A menu of values, or of (text, value) pairs."""
    return widgets.Dropdown(options=options, value=value, **_look(label))


def translated(values: Sequence[str]) -> Sequence[Any]:
    """A menu's options, which keep their English values and show the reader's language."""
    pairs = [(_(value), value) for value in values]
    return pairs if any(text != value for text, value in pairs) else values


def activation(value: str = "tanh", extra: Sequence[str] = ()) -> widgets.Widget:
    return choice(_("activation"), value, translated([*ACTIVATIONS, *extra]))


def data(extra: Sequence[str] = ()) -> widgets.Widget:
    """A menu of the built-in shapes, after any `extra`. It opens on the first."""
    names = [*extra, *SHAPES]
    return choice(_("data"), names[0], translated(names))


def tick(label: str, value: bool = False) -> widgets.Widget:
    layout = widgets.Layout(width="auto")
    return widgets.Checkbox(value=value, description=label, indent=False, layout=layout)


def button(label: str, action: Callable[[], object], width: str = "auto") -> widgets.Widget:
    made = widgets.Button(description=label, layout=widgets.Layout(width=width, flex="0 0 auto"))
    made.on_click(lambda _button: action())
    return made


def reading(control: widgets.Widget) -> Any:
    """A control's value as its readout shows it, without the browser's rounding noise."""
    if isinstance(control, widgets.FloatLogSlider):
        return float(f"{control.value:.3g}")
    return round(control.value, 10) if isinstance(control.value, float) else control.value


def describe(control: widgets.Widget) -> str:
    """A control's label and value in words. An empty tick box gives nothing."""
    value = getattr(control, "label", control.value)
    if value is False or not isinstance(value, str | float | int):
        return ""
    shown = f"{value:.3g}" if isinstance(value, float) else value
    return control.description + ("" if value is True else f" = {shown}")


def set_values(controls: dict[str, widgets.Widget], values: dict[str, Any]) -> None:
    """Move the controls to exactly these values. ipywidgets would quietly take the nearest."""
    for name, value in values.items():
        if name not in controls:
            message = _("This lab has no setting {name!r}. It has {names}.")
            raise ValueError(message.format(name=name, names=listed(controls)))
        _check(name, controls[name], value)
    for name, value in values.items():
        control = controls[name]
        if isinstance(control, _LogSlider | _OpenStops):
            control.move_to(float(value))
        elif isinstance(control, widgets.IntSlider | widgets.FloatSlider):
            _move_slider(control, type(control.value)(value))
        else:
            control.value = value


def _check(name: str, control: widgets.Widget, value: Any) -> None:
    if hasattr(control, "limits") or isinstance(control, widgets.IntSlider | widgets.FloatSlider):
        low, high = getattr(control, "limits", None) or (control.min, control.max)
        if not (isinstance(value, numbers.Real) and low - 1e-9 <= value <= high + 1e-9):
            message = _("{name} must be a number from {low:g} to {high:g}, not {value!r}.")
            raise ValueError(message.format(name=name, low=low, high=high, value=value))
        if isinstance(control, widgets.IntSlider) and value % 1:
            message = _("{name} must be a whole number, not {value!r}.")
            raise ValueError(message.format(name=name, value=value))
    elif isinstance(control, widgets.Checkbox | widgets.Dropdown | widgets.SelectionSlider):
        options = getattr(control, "options", (True, False))
        allowed = [each[1] if isinstance(each, tuple) else each for each in options]
        if value not in allowed:
            message = _("{name} must be one of {allowed}, not {value!r}.")
            raise ValueError(message.format(name=name, allowed=allowed, value=value))


def _move_slider(control: widgets.Widget, value: float) -> None:
    """A value between two stops gets finer stops, or the browser would snap it to the nearer."""
    usual = vars(control).setdefault("_usual_step", control.step)
    parts = Fraction((value - control.min) / usual).limit_denominator(1000).denominator
    step = type(value)(usual / parts)
    if step != control.step:
        control.step = 1 if isinstance(value, int) else _FINEST_STEP
    control.value = value
    control.step = step


def grid(children: Sequence[widgets.Widget], narrowest: int = 330) -> widgets.Widget:
    """Controls in as many columns as fit."""
    columns = f"repeat(auto-fill, minmax(min({narrowest}px, 100%), 1fr))"
    return widgets.GridBox(list(children), layout=widgets.Layout(grid_template_columns=columns))


def row(children: Sequence[widgets.Widget]) -> widgets.Widget:
    """Controls side by side, wrapping in a narrow window."""
    return widgets.HBox(list(children), layout=widgets.Layout(flex_flow="row wrap"))
