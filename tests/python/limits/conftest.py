import pytest

from support.service import environment, serving


@pytest.fixture(scope="module")
def own_service(new_database, tmp_path_factory):
    """One that no other test has made large, or will mind being written to."""
    folder = tmp_path_factory.mktemp("limits")
    with serving(environment(database_url=new_database(), data_dir=folder), folder / "log") as running:
        yield running
