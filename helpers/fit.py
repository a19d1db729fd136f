"""What training hands back."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from ._checks import check
from ._model import Model
from ._types import Array, Arrays
from .activations import Activation, sigmoid
from .losses import loss_from_z, predict


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """A trained model. `costs[k]` is the cost before step k; logistic fits have no activation."""

    params: Arrays
    costs: Array
    activation: str | Activation | None = None

    def probability(self, X: Any) -> Array:
        """The probability that y = 1 for each column of X, as a row."""
        return sigmoid(self._z(X))

    def predict(self, X: Any) -> Array:
        """0 or 1 for each column of X, as a row."""
        return predict(self.probability(X))

    def accuracy(self, X: Any, Y: Any) -> float:
        """The share of examples that are predicted right, from 0 to 1."""
        given = check(X=X, Y=Y)
        return float(np.mean(self.predict(given["X"]) == given["Y"]))

    def cost(self, X: Any, Y: Any) -> float:
        """The cost on these examples."""
        given = check(X=X, Y=Y)
        return float(np.mean(loss_from_z(self._z(given["X"]), given["Y"])))

    @property
    def diverged(self) -> bool:
        """Whether descent has lately been above twice its first cost, and twice a coin toss's."""
        if len(self.costs) < 2:
            return False
        lately = self.costs[-max(2, len(self.costs) // 10) :]  # a wild run has lucky steps too
        return bool(lately.mean() > 2 * max(self.costs[0], math.log(2)))

    def _z(self, X: Any) -> Array:
        model = Model(self.activation)
        given = check(model.name, params=self.params, X=X)
        return model.z(given["params"], given["X"])

    def __repr__(self) -> str:
        name = "logistic regression"
        if self.activation is not None:
            kind = self.activation if isinstance(self.activation, str) else "custom"
            name = f"{len(self.params['W1'])} {kind} units"
        costs = f", cost {self.costs[0]:.4g} → {self.costs[-1]:.4g}" if len(self.costs) else ""
        return f"<Fit: {name}, {len(self.costs)} steps{costs}{', diverged' * self.diverged}>"
