import gc
import os

import pytest
from hypothesis import settings

from tests.support.project import Project, skip_without_git
from tests.support.scripted_model import ScriptedModel

pytest.register_assert_rewrite("tests.rules.trials")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
gc.set_threshold(50_000)  # as the command sets it: most of what a worker holds is imports


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since some tests wait."""
    return (os.cpu_count() or 1) + 1


def pytest_runtest_setup(item):
    if item.get_closest_marker("git"):
        skip_without_git()


@pytest.fixture
def project(tmp_path):
    """An empty git repository with one commit, where nobody has run `init`."""
    return Project.create(tmp_path)


@pytest.fixture
def model():
    with ScriptedModel() as scripted:
        yield scripted
