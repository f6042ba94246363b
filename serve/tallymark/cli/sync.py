"""`tallymark sync`."""

from contextlib import ExitStack
from datetime import datetime, timedelta
from typing import Annotated

import typer

from tallymark.cli.common import ProjectDir, opened
from tallymark.errors import InvalidError, NotFoundError

app = typer.Typer()


@app.command()
def sync(
    project_dir: ProjectDir = None,
    names: Annotated[list[str] | None, typer.Option("--input", help="Repeatable. Default: all.")] = None,
    delete: Annotated[bool, typer.Option("--delete", help="Also delete the records that stay without a row.")] = False,
    workspace: Annotated[list[str] | None, typer.Option(help="Delete only in this workspace. Repeatable.")] = None,
    start: Annotated[str | None, typer.Option(help="Delete only from this UTC date or time.")] = None,
    end: Annotated[str | None, typer.Option(help="Delete only up to this UTC date or time, inclusive.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="List what --delete would delete.")] = False,
) -> None:
    """Make the workspaces agree with the project's inputs: your own tables."""
    from tallymark.sources.sync.command import list_kept, sync_all
    from tallymark.sources.sync.erasing import Selection
    from tallymark.sources.sync.ledger import keep_only
    from tallymark.sources.sync.reading import inputs_of
    from tallymark.storage.live import live_build, require_live_build
    from tallymark.storage.removal import require_workspace
    from tallymark.storage.store.connect import connect
    from tallymark.tooling.building.build import build_and_switch, trial_build
    from tallymark.tooling.building.project import BUNDLED, fingerprint

    selection = Selection(workspace or (), _instant("--start", start), _instant("--end", end))
    if selection != Selection() and not (delete or dry_run):
        raise InvalidError("--workspace, --start and --end limit --delete, which was not given")
    if selection.start and selection.end and selection.start > selection.end:
        raise InvalidError("--start is after --end")
    with opened(project_dir) as (url, project), connect(url) as connection, ExitStack() as stack:
        for name in selection.workspaces:
            require_workspace(connection, name)
        # With no project of the team's at hand, the inputs are the live build's.
        live, trial = live_build(connection), None
        if project != BUNDLED and not dry_run:
            build_and_switch(url, project, only_if_changed=True)
        elif project != BUNDLED and not (live and live.fingerprint == fingerprint(project)):
            trial = stack.enter_context(trial_build(url, project))
        if not (inputs := inputs_of(trial or require_live_build(connection))):
            raise NotFoundError("the project has no input: give a model meta={'tallymark_input': KIND} in its config")
        if unknown := sorted(set(names or ()) - {each.name for each in inputs}):
            raise NotFoundError(f"no input {unknown[0]!r}; the project has {', '.join(each.name for each in inputs)}")
        asked = [each for each in inputs if not names or each.name in names]
        if dry_run:
            for model in asked:
                list_kept(connection, model, selection)
            return
        keep_only(connection, inputs)
        if not sync_all(connection, asked, selection if delete else None):
            raise typer.Exit(1)


def _instant(option: str, text: str | None) -> datetime | None:
    from tallymark.storage.records.fields import parse_instant

    if text is None:
        return None
    try:
        instant = parse_instant(text)
    except ValueError as error:
        raise InvalidError(f"{option}: {error}") from None
    is_whole_day = option == "--end" and text in (f"{instant:%Y-%m-%d}", f"{instant:%Y%m%d}")
    return instant + timedelta(days=1, microseconds=-1) if is_whole_day else instant
