"""The `tallymark` command. Each command imports what it needs when it runs, so that none waits for another's."""

import logging
import signal
import sys
from importlib.util import find_spec
from typing import Annotated

import typer

from tallymark import __version__
from tallymark.cli import gate
from tallymark.errors import TallymarkError

app = typer.Typer(
    help="How well AI agents follow their procedures, what a release changed, and where the spend goes.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
if find_spec("tallymark.cli.service"):
    from tallymark.cli import data, diff, importing, project, service, sync, tokens, webhooks

    for commands in (service, importing, sync, gate, project, diff, data):
        app.add_typer(commands.app)
    app.add_typer(tokens.app, name="token")
    app.add_typer(webhooks.app, name="webhook")
else:
    app.add_typer(gate.app)
    app.info.epilog = "This is tallymark-client. The other commands come with the full tallymark package."


@app.callback(invoke_without_command=True)
def _options(version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False) -> None:
    if version:
        typer.echo(f"tallymark {__version__}")
        raise typer.Exit


def main() -> None:
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%dT%H:%M:%S")
    logging.getLogger("tallymark").setLevel(logging.INFO)
    # As an exception, so that a private PostgreSQL is stopped on the way out.
    for ending in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(ending) is signal.SIG_DFL:
            signal.signal(ending, lambda number, _: sys.exit(128 + number))
    try:
        app(prog_name="tallymark")
    except (TallymarkError, OSError) as error:
        sys.exit(f"error: {error}")
    except Exception as error:
        if not type(error).__module__.startswith("psycopg"):
            raise
        sys.exit(f"error: the database said: {str(error).strip().splitlines()[0]}")
