"""`tallymark token`."""

from typing import Annotated, Literal

import typer

from tallymark.cli.common import Workspace, connected

app = typer.Typer(help="Create, list and revoke workspace tokens.", no_args_is_help=True)


@app.command()
def create(
    workspace: Workspace,
    scope: Annotated[
        Literal["read", "review", "write"],
        typer.Option(help="review also reads. write sends every kind of record, and cannot read."),
    ],
    name: Annotated[str | None, typer.Option(help="What it is for, shown by `list`.")] = None,
) -> None:
    """Print a new token. It cannot be shown again."""
    from tallymark.storage.store.tokens import create_token

    with connected() as connection:
        print(create_token(connection, workspace, scope, name))


@app.command("list")
def list_(workspace: Annotated[str | None, typer.Option(help="Default: all.")] = None) -> None:
    """Show each token's id, workspace, scope, time of creation and name, separated by tabs."""
    from tallymark.storage.store.tokens import list_tokens

    with connected() as connection:
        for token in list_tokens(connection, workspace):
            created = token.created_at.isoformat(timespec="seconds")
            print(token.token_id, token.workspace, token.scope, created, token.name or "", sep="\t")


@app.command()
def revoke(token_id: Annotated[str, typer.Argument(metavar="ID", help="As `list` shows it.")]) -> None:
    """Revoke a token. Its next request is refused."""
    from tallymark.storage.store.tokens import revoke_token

    with connected() as connection:
        revoke_token(connection, token_id)
    print("Revoked.")
