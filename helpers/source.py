"""Show a helper's source in a notebook."""

import inspect
from collections.abc import Callable
from typing import Any


def show_source(*functions: Callable[..., Any]) -> None:
    """Display the source, coloured where Markdown is rendered and as plain text elsewhere."""
    from IPython.display import display

    text = "\n\n".join(inspect.getsource(function) for function in functions)
    display({"text/plain": text, "text/markdown": f"```python\n{text}```"}, raw=True)
