"""`tallymark serve`: the API and everything around it, in one process."""

import gc
import os
import resource
import secrets
import socket
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any

import uvicorn
from fastapi import FastAPI

from tallymark.dashboard.serving import add_dashboard
from tallymark.errors import ConflictError, InvalidError, TallymarkError, UnavailableError
from tallymark.service.alerts.delivering import deliver
from tallymark.service.alerts.raising import Raiser
from tallymark.service.api.app import create_app
from tallymark.service.operations.jobs import Job, running
from tallymark.service.operations.shared_setup import built_project, prices_and_roles
from tallymark.settings import Settings
from tallymark.sources import otlp
from tallymark.sources.sync.follower import ROUND_SECONDS, Follower
from tallymark.storage.database import Database, open_database
from tallymark.storage.live import live_fingerprint
from tallymark.storage.refreshing.refresher import Refresher
from tallymark.storage.store.connect import Connection, connect
from tallymark.tooling.building.build import build_and_switch, refuse_to_forget_inputs
from tallymark.tooling.building.project import find_project, is_known_to_pass

TOKEN_FILE = "admin-token"
STALLED_SECONDS = 30
_TICKS_A_SECOND = 10


class HttpServer(uvicorn.Server):
    """By itself, Uvicorn would keep a connection for ever that sends no request or reads no answer."""

    def __init__(self, config: uvicorn.Config) -> None:
        super().__init__(config)
        self._progress: dict[Any, tuple[object, int]] = {}

    async def on_tick(self, counter: int) -> bool:
        if counter % (STALLED_SECONDS * _TICKS_A_SECOND) == 0:
            self._end_stalled_connections()
        return await super().on_tick(counter)

    def _end_stalled_connections(self) -> None:
        """Those that wait on their client, and are where they were at the last look."""
        before, self._progress = self._progress, {}
        connection: Any
        for connection in list(self.server_state.connections):
            request, unsent = connection.cycle, connection.transport.get_write_buffer_size()
            if request is None or request.response_complete or unsent:
                self._progress[connection] = (request, unsent)
                if before.get(connection) == (request, unsent):
                    connection.transport.abort()


def admin_token(settings: Settings) -> str:
    """TALLYMARK_ADMIN_TOKEN, or else one made at the first start and kept in the data folder."""
    if settings.admin_token:
        return settings.admin_token.get_secret_value()
    if not (path := settings.data_dir / TOKEN_FILE).exists():
        settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Linked into place whole, so that two first starts agree on one token. Only its owner can read it.
        with tempfile.NamedTemporaryFile("w", dir=settings.data_dir) as draft, suppress(FileExistsError):
            print(f"tm_admin_{secrets.token_hex(32)}", file=draft, flush=True)
            os.fsync(draft.fileno())
            os.link(draft.name, path)
    if not (token := path.read_text().strip()):
        raise InvalidError(f"{path} is empty: write a token in it, or delete it to have one made")
    return token


def assemble(url: str, settings: Settings) -> FastAPI:
    app = create_app(url, settings, admin_token(settings))
    app.state.span_attributes = settings.span_attributes
    app.include_router(otlp.router)
    add_dashboard(app)
    return app


def background_jobs(database: Database, settings: Settings, project: Path, address: str) -> list[Job]:
    jobs = [
        Job("watchdog", _ping, seconds=1, longest_seconds=30, prepare=database.ensure_running),
        Job("build", built_project(database.url, project), seconds=2, longest_seconds=3600),
        Job("sync", Follower(), seconds=ROUND_SECONDS),
    ]
    if settings.model_prices or settings.model_roles:
        jobs.append(Job("prices", prices_and_roles(settings), seconds=2))
    if settings.refresh_seconds:
        jobs.append(Job("refresh", Refresher(), seconds=settings.refresh_seconds))
    if settings.alert_seconds:
        public_url = str(settings.public_url or address).rstrip("/")
        jobs.append(Job("alerts", Raiser(), seconds=settings.alert_seconds))
        jobs.append(Job("webhooks", partial(deliver, public_url=public_url), seconds=min(2, settings.alert_seconds)))
    return jobs


def serve(
    settings: Settings,
    host: str,
    port: int,
    when_ready: Callable[[Connection, str], None],
    load_demo: Callable[[Connection], None] | None = None,
) -> None:
    """`when_ready` gets a connection and the service's address, just before requests are answered.

    A demo's data is made up, so it is loaded during the first build, and does not wait for dbt's tests.
    """
    project = find_project(settings.project_dir)
    with ExitStack() as stack:
        # The port is taken first, so that a clash is known before a build is waited for.
        listener = stack.enter_context(_listen(host, port))
        database = stack.enter_context(open_database(settings))
        if settings.read_database_url:
            try:
                connect(settings.read_database_url.get_secret_value()).close()
            except TallymarkError as error:
                raise UnavailableError(f"TALLYMARK_READ_DATABASE_URL: {error}") from None
        with connect(database.url) as connection:
            refuse_to_forget_inputs(connection, project, settings.project_dir)
            if live_fingerprint(connection) is None:
                test = not (load_demo or is_known_to_pass(project))
                meanwhile = partial(load_demo, connection) if load_demo else lambda: None
                build_and_switch(database.url, project, only_if_changed=True, test=test, meanwhile=meanwhile)
            # Before the first answer. If an earlier service has others, the job says so and waits.
            with suppress(ConflictError):
                prices_and_roles(settings)(connection)
            app = assemble(database.url, settings)
            address = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
            when_ready(connection, address)

        jobs = background_jobs(database, settings, project, address)
        app.state.jobs = stack.enter_context(running(database.url, jobs))
        config = uvicorn.Config(app, log_config=None, access_log=False, ws="none", timeout_graceful_shutdown=10)
        # The usual soft limit of 1,024 open files is less than one workspace's waiting writes may need.
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
        # A batch makes tens of thousands of short-lived objects. By default each few would set off a search for
        # cycles, now and then through everything that the start made.
        gc.freeze()
        gc.set_threshold(100_000)
        HttpServer(config).run([listener])


def _ping(connection: Connection) -> None:
    connection.execute("select")


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise UnavailableError(f"cannot listen on {host} port {port}: {cause}") from None
