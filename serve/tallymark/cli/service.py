"""The commands that serve."""

import shlex
import sys
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated

import typer

from tallymark.cli.common import ProjectDir, settings

if TYPE_CHECKING:
    from tallymark.storage.store.connect import Connection

app = typer.Typer()
Host = Annotated[str, typer.Option(help="The address to listen on.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on; 0 picks a free one.")]

DEMO_WORKSPACE = "demo"


@app.command()
def demo(host: Host = "127.0.0.1", port: Port = 8000, project_dir: ProjectDir = None) -> None:
    """Serve a made-up workspace that ends today, from a database of its own."""
    from tallymark.service.operations import server
    from tallymark.sources.demo.load import load_story
    from tallymark.storage.live import require_live_build
    from tallymark.storage.refreshing.refresh import refresh
    from tallymark.storage.removal import delete_workspace, has_workspace
    from tallymark.storage.store.tokens import create_token

    real = settings(project_dir)
    real.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    apart = real.model_copy(
        update={"database_url": None, "read_database_url": None, "data_dir": real.data_dir / "demo"}
    )
    made_on, today = apart.data_dir / "made-on", datetime.now(UTC).date().isoformat()

    def load(connection: "Connection") -> None:
        if not has_workspace(connection, DEMO_WORKSPACE):
            load_story(connection, DEMO_WORKSPACE, sessions=12_000, days=60)
            made_on.write_text(today)

    def when_ready(connection: "Connection", address: str) -> None:
        # Not in `load`, which also runs during the first build: deleting would wait for that build to end.
        if has_workspace(connection, DEMO_WORKSPACE) and not (made_on.exists() and made_on.read_text() == today):
            delete_workspace(connection, DEMO_WORKSPACE)
        load(connection)
        refresh(connection, require_live_build(connection))
        token = create_token(connection, DEMO_WORKSPACE, "review", "demo visitor")
        own = f"TALLYMARK_DATABASE_URL= TALLYMARK_DATA_DIR={shlex.quote(str(apart.data_dir.resolve()))}"
        print(f"The demo has a database of its own. For other commands to reach it: export {own}", file=sys.stderr)
        print(f"The demo's data is made up. Open {address}/sign-in?token={token}", flush=True)

    server.serve(apart, host, port, when_ready, load)


@app.command()
def serve(host: Host = "127.0.0.1", port: Port = 8000, project_dir: ProjectDir = None) -> None:
    """Start or connect to PostgreSQL, migrate, build the dbt project if it changed, and serve."""
    from tallymark.service.operations import server

    chosen = settings(project_dir)
    where = "TALLYMARK_ADMIN_TOKEN" if chosen.admin_token else chosen.data_dir / server.TOKEN_FILE

    def when_ready(_: "Connection", address: str) -> None:
        print(f"Tallymark is at {address} and the admin token is in {where}", flush=True)

    server.serve(chosen, host, port, when_ready)
