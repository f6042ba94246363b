"""`tallymark webhook`."""

import sys
from datetime import UTC, datetime
from typing import Annotated

import typer

from tallymark.cli.common import Workspace, connected

app = typer.Typer(help="Say where a workspace's alerts are posted.", no_args_is_help=True)
AnyWorkspace = Annotated[str | None, typer.Option(help="Default: all.")]


@app.command()
def add(
    workspace: Workspace,
    url: Annotated[str, typer.Argument(help="Or - to read it from standard input, which keeps it out of sight.")],
) -> None:
    """Post the workspace's alerts to a URL, and print the webhook's id. The URL cannot be shown again."""
    from tallymark.service.alerts.webhooks import add_webhook

    with connected() as connection:
        print(add_webhook(connection, workspace, sys.stdin.readline() if url == "-" else url).webhook_id)


@app.command("list")
def list_(workspace: AnyWorkspace = None) -> None:
    """Show each webhook's id, workspace, host, how many alerts wait for it and why, separated by tabs."""
    from tallymark.service.alerts.webhooks import delivery_state, list_webhooks

    with connected() as connection:
        for webhook in list_webhooks(connection, workspace):
            waiting, failure = delivery_state(connection, webhook)
            print(webhook.webhook_id, webhook.workspace, webhook.host, waiting, failure or "", sep="\t")


@app.command()
def remove(
    webhook: Annotated[str, typer.Argument(metavar="ID", help="As `list` shows it, or the URL.")],
    workspace: AnyWorkspace = None,
) -> None:
    """Stop posting to a webhook."""
    from tallymark.service.alerts.webhooks import find_webhooks, remove_webhook

    with connected() as connection:
        for found in find_webhooks(connection, workspace, webhook):
            remove_webhook(connection, found)
            print(f"Removed {found.webhook_id}.")


@app.command()
def test(
    webhook: Annotated[str | None, typer.Argument(metavar="[ID]", help="Default: each of the workspace's.")] = None,
    workspace: Annotated[str | None, typer.Option(help="The workspace.")] = None,
) -> None:
    """Post a test message now. Exits 1 if it is not accepted."""
    import asyncio

    from tallymark.service.alerts.posting import Message, post
    from tallymark.service.alerts.webhooks import find_webhooks

    if webhook is None and workspace is None:
        raise typer.BadParameter("name a webhook or a --workspace")
    with connected() as connection:
        found = find_webhooks(connection, workspace, webhook)
    now = datetime.now(UTC)
    message = Message("test", f"test/{now:%FT%T}", "This is a test. Tallymark will post alerts here.", None, now)
    failures = [asyncio.run(post(each, message)) for each in found]
    for each, failure in zip(found, failures, strict=True):
        print(each.webhook_id, f"failed: {failure.reason}" if failure else "accepted the test message")
    raise typer.Exit(any(failures))
