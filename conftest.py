"""Settings shared by the tests and the notebook kernels that they start."""

import os

# A progress bar appears only on a slow run, so it would make a notebook's output vary.
os.environ["TQDM_DISABLE"] = "1"
# Test workers already fill the cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
