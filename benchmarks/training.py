"""Training time beside plain NumPy, scikit-learn, PyTorch and JAX, interleaved in one run.

pip install -e ".[peers]"
python -m benchmarks.training [FEATURESxEXAMPLESxHIDDENxSTEPS ...]
"""

import importlib.util
import os
import statistics
import sys
import time
import tracemalloc

import numpy as np

import helpers

from . import peers

WORK = ["2x400x4x2000", "2x400x50x1000", "30x569x16x1000", "2x200000x16x15", "784x10000x64x15"]
ROUNDS = 5
RATE = 0.1


def ours(X, Y, params, activation, rate, steps):
    if activation is None:
        return helpers.train_logistic(X, Y, rate, steps, params).costs
    settings = {"activation": activation, "learning_rate": rate, "steps": steps, "params": params}
    return helpers.train_network(X, Y, **settings).costs


# name: function, precision, the package that it needs
RUNNERS = {
    "ours 32": (ours, "f4", "numpy"),
    "ours 64": (ours, "f8", "numpy"),
    "NumPy 64": (peers.plain_numpy, "f8", "numpy"),
    "scikit-learn 32": (peers.scikit_learn, "f4", "sklearn"),
    "PyTorch 32": (peers.pytorch, "f4", "torch"),
    "JAX 32": (peers.jax_with_compile, "f4", "jax"),
    "JAX warm 32": (peers.jax_warm, "f4", "jax"),
    "products 32": (peers.bare_products, "f4", "numpy"),
}
RIVALS = ("NumPy 64", "scikit-learn 32", "PyTorch 32", "JAX 32")


def problem(n_x, m):
    X = np.random.default_rng(0).normal(size=(n_x, m))
    return X, (X[:1] * X[-1:] + X[:1] > 0).astype(float)


def race(n_x, m, hidden, steps, activation):
    """Median milliseconds for each runner, after one round to warm up."""
    X, Y = problem(n_x, m)
    params = (
        helpers.network.initialize(n_x, hidden) if activation else helpers.logistic.initialize(n_x)
    )
    data = {
        kind: (X.astype(kind), Y.astype(kind), {k: np.asarray(v, kind) for k, v in params.items()})
        for kind in ("f4", "f8")
    }
    expected = ours(*data["f8"], activation, RATE, steps)
    times = {}
    for _ in range(ROUNDS + 1):
        for name, (run, kind, package) in RUNNERS.items():
            lacking = package == "sklearn" and activation == "leaky_relu"
            if lacking or not importlib.util.find_spec(package):
                continue
            time.sleep(0.15)  # the previous library's threads spin for a while
            started = time.perf_counter()
            costs = run(*data[kind], activation, RATE, steps)
            times.setdefault(name, []).append(1000 * (time.perf_counter() - started))
            if costs is not None:
                np.testing.assert_allclose(costs, expected, atol=2e-3, err_msg=name)
    return {name: statistics.median(each[1:]) for name, each in times.items()}


def working_memory():
    for kind in ("f4", "f8"):
        X, Y = (part.astype(kind) for part in problem(2, 1_000_000))
        tracemalloc.start()
        helpers.train_network(X, Y, hidden=16, steps=3)
        share = tracemalloc.get_traced_memory()[1] / X.nbytes
        tracemalloc.stop()
        print(f"Working memory at 2 × 1,000,000 × 16 in {X.dtype}: {share:.2f} × the size of X")


def main(works):
    os.environ["TQDM_DISABLE"] = "1"
    columns = ["work", "model", *RUNNERS, "32 against best peer", "64 against NumPy"]
    print(f"| {' | '.join(columns)} |\n{'|---' * len(columns)}|")
    for work in works:
        for activation in ("tanh", "sigmoid", "relu", "leaky_relu", None):
            ms = race(*map(int, work.split("x")), activation)
            best = min(ms[name] for name in RIVALS if name in ms)
            cells = [f"{ms[name]:.0f}" if name in ms else "–" for name in RUNNERS]
            cells += [f"{best / ms['ours 32']:.2f}×", f"{ms['NumPy 64'] / ms['ours 64']:.2f}×"]
            print(f"| {work} | {activation or 'logistic'} | {' | '.join(cells)} |", flush=True)
    working_memory()


if __name__ == "__main__":
    main(sys.argv[1:] or WORK)
