import pytest

from shallownets.grading import supervisor


@pytest.fixture(scope="package", autouse=True)
def preloaded():
    """Importing the course takes most of a worker's time, and these tests start about sixty."""
    ours = ["shallownets.grading.worker", "helpers.exercises", "helpers.datasets", "helpers.plots"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(supervisor, "PRELOADED", [*supervisor.PRELOADED, *ours])
        yield
