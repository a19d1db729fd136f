"""Labelled examples, with their names."""

from dataclasses import dataclass

from .._types import Array


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Data:
    """Unscaled X of shape (n_x, m) and Y of shape (1, m). `classes` names label 0, then label 1."""

    X: Array
    Y: Array
    features: list[str]
    classes: tuple[str, str]
    images: Array | None = None  # (m, height, width, channels), where the examples are pictures
    credit: str = ""

    def __repr__(self) -> str:
        ones = int(self.Y.sum())
        return (
            f"<{self.X.shape[1]} examples of {self.X.shape[0]} features: {self.Y.size - ones} "
            f"{self.classes[0]!r} (y = 0), {ones} {self.classes[1]!r} (y = 1)>"
        )
