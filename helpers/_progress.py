"""A progress bar that appears only once work has proved slow."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

PATIENCE_SECONDS = 1.5


@contextmanager
def progress(total: int, description: str, unit: str) -> Iterator[Callable[[int], None]]:
    """Yield a function to call with the amount done so far."""
    started = time.monotonic()
    bar: Any = None

    def report(done: int) -> None:
        nonlocal bar
        slow = time.monotonic() - started > PATIENCE_SECONDS
        # tqdm's notebook bar does not read its own switch.
        if bar is None and slow and not os.environ.get("TQDM_DISABLE"):
            from tqdm.auto import tqdm

            bar = tqdm(total=total, initial=done, desc=description, unit=unit)
        if bar is not None:
            bar.update(done - bar.n)

    try:
        yield report
    finally:
        if bar is not None:
            bar.close()
