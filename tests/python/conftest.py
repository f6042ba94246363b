"""One real PostgreSQL, one build of the dbt project and one running service, shared by all tests of a process.

The databases are as unfriendly as a host's may be: see support/hosting.py.
TALLYMARK_TEST_DATA_DIR keeps the server's folder between runs, which skips the build while the project is unchanged.
"""

import os
import uuid
from datetime import UTC, datetime
from pathlib import Path
from unittest.mock import patch

import pytest
from psycopg.conninfo import make_conninfo

from support.hosting import ROLE, administer, create_database, prepare_server
from support.service import USERS_DBT_SETTINGS, environment, serving
from tallymark.settings import load_settings
from tallymark.sources.demo import STORY, generate
from tallymark.storage.postgres import PrivateServer
from tallymark.storage.store.schema import migrate
from tallymark.tooling.building.build import build_and_switch
from tallymark.tooling.building.project import find_project


@pytest.fixture(scope="session")
def cluster(tmp_path_factory, worker_id):
    kept = os.environ.get("TALLYMARK_TEST_DATA_DIR")
    folder = Path(kept, worker_id) if kept else tmp_path_factory.mktemp("cluster")
    with PrivateServer(folder, load_settings().postgres_bin) as server:
        prepare_server(server.url, folder)
        yield server


@pytest.fixture(scope="session")
def built_template(cluster):
    """The name of a database that is migrated and built, and holds no records."""
    migrate(url := make_conninfo(cluster.url, user=ROLE))
    with patch.dict(os.environ, USERS_DBT_SETTINGS):
        build_and_switch(url, find_project(load_settings().project_dir), only_if_changed=True)
    return "tallymark"


@pytest.fixture(scope="session")
def new_database(cluster, request):
    """A function that makes a database and returns its URL. It is built already, unless `built` is false."""
    made = []

    def make(built=True):
        template = request.getfixturevalue("built_template") if built else None
        made.append(f"test_{uuid.uuid4().hex[:8]}")
        return create_database(cluster.url, made[-1], template)

    yield make
    administer(cluster.url, *(f"drop database {name} with (force)" for name in made))


@pytest.fixture(scope="session")
def service(new_database, tmp_path_factory):
    """Its rollups are refreshed only when a test asks."""
    folder = tmp_path_factory.mktemp("service")
    env = environment(
        database_url=new_database(),
        data_dir=folder,
        model_prices='{"Env-Model": [2, 8]}',
        model_roles='{"route": "jev", "review": "env-model"}',
    )
    with serving(env, folder / "log") as running:
        yield running


@pytest.fixture
def workspace(service):
    return service.workspace()


@pytest.fixture(scope="session")
def story(service):
    """The demo's made-up workspace, ending now. Tests only read it."""
    workspace = service.workspace("story")
    for kind, records in generate(STORY, sessions=12_000, days=60, end=datetime.now(UTC)):
        workspace.send(kind, records)
    workspace.refresh()
    return workspace
