"""`tallymark diff`."""

from typing import Annotated, Literal

import typer

from tallymark.cli.common import ProjectDir, opened, settings
from tallymark.errors import NotFoundError

app = typer.Typer()


@app.command()
def diff(
    project_dir: ProjectDir = None,
    workspace: Annotated[list[str] | None, typer.Option(help="Repeatable. Default: all.")] = None,
    window: Annotated[Literal["24h", "7d", "30d", "90d", "365d"], typer.Option(help="Back from --end.")] = "30d",
    start: Annotated[str | None, typer.Option(help="A date or time, in place of --window.")] = None,
    end: Annotated[str | None, typer.Option(help="A date or time. Default: now.")] = None,
    limit: Annotated[int, typer.Option(min=0, help="Rows to show of each answer; 0 shows all.")] = 20,
    output: Annotated[Literal["table", "markdown"], typer.Option("--format")] = "table",
) -> None:
    """Show which numbers an edit to the dbt project would change. Nothing goes live."""
    from tallymark.sources.sync.reading import inputs_of
    from tallymark.storage.live import require_live_build
    from tallymark.storage.store.connect import connect
    from tallymark.tooling.building.build import trial_build
    from tallymark.tooling.diff.answers import Scope, find_changes, has_records
    from tallymark.tooling.diff.inputs import input_edits
    from tallymark.tooling.diff.questions import window_of
    from tallymark.tooling.diff.report import report

    period = window_of(window=window, start=start, end=end)
    with opened(project_dir) as (url, project), connect(url) as connection:
        scope, live = Scope(connection, period, settings().statement_timeout_seconds), require_live_build(connection)
        asked = workspace or [name for (name,) in connection.execute("select workspace from tallymark_raw.workspaces")]
        names = [name for name in sorted(set(asked)) if has_records(scope, name, live)]
        with trial_build(url, project) as edited:
            # Read again now that no other build can replace it.
            live = require_live_build(connection)
            inputs = list(input_edits(connection, inputs_of(live), inputs_of(edited), workspace or ()))
            if not (names or inputs):
                raise NotFoundError(
                    "the window holds no session or call to compare on: choose it with --window or --end"
                )
            found = {name: find_changes(scope, name, live, edited) for name in names}
    print(report(found, inputs, period, limit, markdown=output == "markdown"))
