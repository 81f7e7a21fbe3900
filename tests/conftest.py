from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def photos():
    folder = Path(__file__).parents[2] / "shared" / "photos"
    if not folder.is_dir():
        pytest.skip("the real photos are other people's, so they live outside the project in ../shared/photos")
    return folder
