"""The playground and the labs as a web page, served by Voilà."""

import math
import os
import tempfile
from pathlib import Path
from typing import Any

import nbformat

from .course import CONNECTION
from .publishing import METADATA
from .translations import N_, _, refusal

# Voilà's page links to icon fonts on the internet, which would stall it in a room that has none.
HEADERS = {"Content-Security-Policy": "frame-ancestors 'self'; style-src 'self' 'unsafe-inline'"}
LABS = {
    N_("Playground"): "playground",
    N_("00 · Train a network"): "teaser",
    N_("01 · Loss"): "loss",
    N_("02 · Cost"): "cost",
    N_("03 · Fit by hand"): "fit_by_hand",
    N_("04 · Gradient descent"): "gradient_descent",
    N_("05 · Vectorization"): "vectorization",
    N_("06 · Logistic regression"): "logistic_regression",
    N_("07 · Activations"): "activations",
    N_("07 · A sum of ReLUs"): "relu_sum",
    N_("08 · Hidden units"): "hidden_units",
    N_("09 · Backpropagation"): "backpropagation",
    N_("10 · Initialization"): "initialization",
    N_("11 · Two-layer network"): "two_layer_network",
    N_("12 · Your own data"): "own_data",
    N_("Experiments"): "experiments",
}


def menu() -> Any:
    """A chooser over one lab at a time, so that a visitor costs little memory."""
    import ipywidgets as widgets

    from . import labs
    from .labs import WIDTH, controls

    titles = [(_(title), name) for title, name in LABS.items()]
    chooser = controls.choice("shallownets", "playground", titles)
    chooser.layout.max_width = "360px"
    chooser.add_class("shallownets-menu")
    layout = {"max_width": f"{WIDTH}px", "margin": "0 auto"}
    page = widgets.VBox([chooser, labs.playground()], layout=layout)

    def switch(change: Any) -> None:
        old = page.children[1]
        page.children = [chooser, getattr(labs, change.new)()]
        old.close()

    chooser.observe(switch, "value")
    return page


def serve(ip: str, idle_minutes: float, further: list[str]) -> None:
    from voila.app import Voila

    if not 0 < idle_minutes < math.inf:
        raise refusal("--idle-minutes must be above 0, not {minutes:g}.", minutes=idle_minutes)
    idle_seconds = math.ceil(60 * idle_minutes)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the visitors share the cores
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "shallownets.ipynb")
        cell = nbformat.v4.new_code_cell("from shallownets.app import menu\nmenu()")
        nbformat.write(nbformat.v4.new_notebook(cells=[cell], metadata=METADATA), page)
        options = [
            f"--Voila.ip={ip}",
            "--Voila.auto_token=True",
            f"--Voila.kernel_websocket_connection_class={CONNECTION}",
            f"--MappingKernelManager.cull_idle_timeout={idle_seconds}",
            f"--MappingKernelManager.cull_interval={min(60, math.ceil(idle_seconds / 5))}",
            "--MappingKernelManager.cull_connected=True",  # a tab left open is idle too
        ]
        Voila.launch_instance(
            [str(page), *options, *further], tornado_settings={"headers": HEADERS}
        )
