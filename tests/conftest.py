import os

# Tests run side by side in several processes; thread pools within each would only fight over the cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import cv2
import hypothesis
import pytest

from tests.grading import SHARED

cv2.setNumThreads(1)
hypothesis.settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[hypothesis.HealthCheck.too_slow]
)
hypothesis.settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of other people's photos, films and records, which is not part of the project."""
    if not (SHARED / "grade.py").exists():
        pytest.skip("needs the test pictures and records in ../shared")
    return SHARED
