"""Real data that ships inside scikit-learn, so nothing is downloaded."""

from helpers.checks import whole_number
from helpers.images import flatten_images

from ..translations import refusal
from .data import Data


def digits(zero: int | None = 3, one: int = 8) -> Data:
    """Handwritten digits of 8 × 8 pixels, with ink from 0 to 16.

    The digit `one` has label 1 and the digit `zero` label 0; `zero=None` takes all the others.
    """
    from sklearn.datasets import load_digits

    whole_number(0, 9)("one", one)
    if zero is not None and whole_number(0, 9)("zero", zero) == one:
        raise refusal("zero and one are both {one}. Choose two different digits.", one=one)
    source = load_digits()
    keep = slice(None) if zero is None else (source.target == zero) | (source.target == one)
    images = source.images[keep, :, :, None].astype("uint8")
    return Data(
        X=flatten_images(images).astype(float),
        Y=(source.target[None, keep] == one).astype(int),
        features=[f"row {row}, column {column}" for row in range(8) for column in range(8)],
        classes=(f"not {one}" if zero is None else str(zero), str(one)),
        images=images,
        credit="E. Alpaydin and C. Kaynak, Optical Recognition of Handwritten Digits, "
        "doi:10.24432/C50P49, CC BY 4.0",
    )


def breast_cancer() -> Data:
    """Thirty measurements of cell nuclei from each of 569 breast masses. Malignant is label 1."""
    from sklearn.datasets import load_breast_cancer

    source = load_breast_cancer()
    return Data(
        X=source.data.T.copy(),
        Y=1 - source.target[None, :],  # scikit-learn gives benign the label 1
        features=source.feature_names.tolist(),
        classes=("benign", "malignant"),
        credit="W. Wolberg, W. N. Street and O. Mangasarian, Breast Cancer Wisconsin (Diagnostic), "
        "doi:10.24432/C5DW2B, CC BY 4.0",
    )
