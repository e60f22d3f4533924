import shutil

import pytest


@pytest.fixture(scope="session")
def openscad():
    if not shutil.which("openscad"):
        pytest.skip("The parts are rendered by openscad, which is not installed.")
