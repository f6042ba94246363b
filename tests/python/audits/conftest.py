import pytest

from support.shapes import CheckedWorkspace


@pytest.fixture
def workspace(service):
    return CheckedWorkspace(service)
