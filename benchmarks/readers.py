"""Time `read_table` beside `pandas.read_csv`: python -m benchmarks.readers [--large]

Each timing is the least CPU time of several reads. Memory is the peak of a fresh process.
"""

import argparse
import multiprocessing
import resource
import tempfile
import time
import warnings
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd

from helpers import datasets

COLUMNS = 50
# Each kind of file, with the options that pandas needs to be told.
KINDS = {
    "numbers": {},
    "semicolons": {"sep": ";", "decimal": ","},
    "mixed": {},
    "mixed, GBK": {"encoding": "gbk"},
}


def table(kind: str, rows: int) -> pd.DataFrame:
    random = np.random.RandomState(0)
    frame = pd.DataFrame((100 * random.randn(rows, COLUMNS - 1)).round(4)).add_prefix("x")
    if kind.startswith("mixed"):  # an identifier, categories, gaps and a stray word
        frame["x0"] = [f"customer-{k}" for k in range(rows)]
        words = ["北京", "上海", "广州"] if "GBK" in kind else ["north", "south", "east"]
        for name in frame.columns[1:4]:
            frame[name] = random.choice(words, rows)
        for name in frame.columns[4:14]:
            frame.loc[random.rand(rows) < 0.05, name] = np.nan
        frame["x14"] = frame["x14"].astype(object)
        frame.loc[rows // 2, "x14"] = "broken"
    return frame.assign(label=random.choice(["yes", "no"], rows))


def write(path: Path, kind: str, rows: int) -> None:
    table(kind, rows).to_csv(path, index=False, **KINDS[kind])


def measure(path: Path, kind: str, repeats: int) -> tuple[float, float, float]:
    """Our seconds, pandas's seconds, and our peak megabytes."""
    warnings.simplefilter("ignore", pd.errors.DtypeWarning)
    readers = [
        lambda: datasets.read_table(path, "label", quiet=True),
        lambda: pd.read_csv(path, **KINDS[kind]),
    ]
    readers[0]()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    seconds = np.empty((repeats, 2))
    for repeat, reader in np.ndindex(repeats, 2):
        started = time.process_time()
        readers[reader]()
        seconds[repeat, reader] = time.process_time() - started
    ours, theirs = seconds.min(axis=0)
    return ours, theirs, peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--large", action="store_true", help="also read a million rows")
    cases = [(kind, 100_000) for kind in KINDS]
    if parser.parse_args().large:
        cases += [("numbers", 1_000_000), ("mixed", 1_000_000)]
    print("file              rows  read_table  read_csv  ratio  peak memory")
    spawn = multiprocessing.get_context("spawn")
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, spawn, max_tasks_per_child=1) as fresh,
    ):
        for kind, rows in cases:
            path = Path(folder, "table.csv")
            fresh.submit(write, path, kind, rows).result()
            ours, theirs, peak = fresh.submit(measure, path, kind, 5 if rows < 1e6 else 1).result()
            times = f"{ours:8.2f} s  {theirs:6.2f} s  {ours / theirs:5.2f}"
            print(f"{kind:11}  {rows:9,}  {times}  {peak:8.0f} MB", flush=True)


if __name__ == "__main__":
    main()
