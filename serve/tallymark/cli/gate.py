"""`tallymark gate`."""

import sys
from decimal import Decimal
from functools import partial
from importlib.util import find_spec
from typing import Annotated, Any, Literal

import typer

from tallymark.cli.common import ProjectDir, settings
from tallymark.cli.file_options import PANEL, Reading, reads_files
from tallymark.errors import InvalidError, TallymarkError

app = typer.Typer()

_ATTEMPTS = 3
_SERVICE_PANEL = "Asking a service"
_of_service = partial(typer.Option, rich_help_panel=_SERVICE_PANEL)


def _dollars(text: str) -> Decimal:
    try:
        if 0 <= (amount := Decimal(text)) < Decimal("Infinity"):
            return amount
    except ArithmeticError:
        pass
    raise typer.BadParameter("expected an amount in USD, such as 12.50")


@app.command()
@reads_files
def gate(
    context: typer.Context,
    files: Annotated[
        list[str] | None, typer.Argument(metavar="[BEFORE AFTER]", help="Two result files, or folders of them.")
    ] = None,
    url: Annotated[str | None, _of_service(help="The service's address. The token is TALLYMARK_TOKEN.")] = None,
    workspace: Annotated[str | None, _of_service(help="The workspace.")] = None,
    a: Annotated[str | None, _of_service("--a", help="The baseline release. Default: the one before B.")] = None,
    b: Annotated[str | None, _of_service("--b", help="The release to judge. Default: the latest.")] = None,
    version: Annotated[
        list[str] | None, _of_service(help="Compare versions instead: an id or a letter each, the baseline first.")
    ] = None,
    split: Annotated[str | None, _of_service(help="With --version and --test: the weights, such as 9,1.")] = None,
    pool: Annotated[bool, _of_service("--pool", help="With --version: pool each config across releases.")] = False,
    tolerance: Annotated[
        float | None, typer.Option(min=0, max=100, help="The fall, in points, that must be ruled out. Default: 10.")
    ] = None,
    sequential: Annotated[
        bool, typer.Option("--sequential", help="Stay sound when asked again and again from one --start.")
    ] = False,
    allow_missing: Annotated[
        bool, typer.Option("--allow-missing", help="Excuse cases that are absent or skipped, for a deliberate subset.")
    ] = False,
    window: Annotated[
        str | None, _of_service(help="24h, 7d (default), 30d, 90d, 365d, this_month or last_month.")
    ] = None,
    start: Annotated[str | None, _of_service(help="A date or time, in place of --window.")] = None,
    end: Annotated[str | None, _of_service(help="A date or time. Default: now.")] = None,
    tz: Annotated[str | None, _of_service(help="The time zone of dates. Default: the workspace's.")] = None,
    agent: Annotated[str | None, typer.Option(help="Only this agent's sessions.")] = None,
    release: Annotated[list[str] | None, _of_service(help="Only these releases' sessions.")] = None,
    channel: Annotated[str | None, typer.Option(help="Only this channel's sessions.")] = None,
    test: Annotated[str | None, typer.Option(help="Only this test's sessions.")] = None,
    procedure: Annotated[str | None, typer.Option(help="Only this procedure's checks.")] = None,
    attr: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="Only sessions with this attribute. Repeatable.")
    ] = None,
    min_pass_rate: Annotated[
        int | None, typer.Option(min=0, max=100, help="The least pass rate of each procedure, in percent.")
    ] = None,
    max_spend: Annotated[
        Decimal | None, _of_service(parser=_dollars, metavar="USD", help="The workspace's most spend in the window.")
    ] = None,
    max_session_cost: Annotated[
        Decimal | None, _of_service(parser=_dollars, metavar="USD", help="The candidate's most cost per session.")
    ] = None,
    output: Annotated[Literal["table", "markdown", "json"], typer.Option("--format")] = "table",
    project_dir: ProjectDir = None,
    **reading: Any,
) -> None:
    """Judge a run against the one before: two result files, or two releases in a service.

    Exits 0: passed; 1: worse or over a limit; 2: could not ask; 3: cannot tell.
    """
    from tallymark.client import Client
    from tallymark.gate import report
    from tallymark.gate.comparisons import compare_releases, compare_versions
    from tallymark.gate.verdict import Outcome, judge, judge_spend

    period = {"window": window, "start": start, "end": end, "tz": tz}
    scope = period | {"agent": agent, "release": release, "channel": channel, "test": test, "procedure": procedure}
    method = {"tolerance": tolerance, "sequential": sequential, "allow_missing": allow_missing}
    try:
        _check_source(context, files)
        _check_choice(a, b, version, is_of_a_test=split is not None or pool)
        filters = scope | {"attr": _attributes(attr or [])}
        if files:
            from tallymark.cli.file_gate import compare_files

            comparisons = compare_files(files, Reading(**reading).parsed(), filters, method, settings(project_dir))
        else:
            client = Client(url, workspace=workspace, attempts=_ATTEMPTS, parse_float=Decimal)
            if version:
                choice = {"v": version, "split": split, "pool": pool}
                comparisons = compare_versions(client.get, filters, method, choice)
            else:
                comparisons = compare_releases(client.get, filters, method, a, b)
        verdict = judge(comparisons, min_pass_rate, max_session_cost)
        if max_spend is not None:
            judge_spend(verdict, client.get("usage", **period)["total"], max_spend)
        text = report.as_json(verdict) if output == "json" else report.as_tables(verdict, markdown=output == "markdown")
        typer.echo(text.encode())
    # Left alone, any error would exit 1, which CI reads as a regression.
    except Exception as error:
        cause = error if isinstance(error, TallymarkError | OSError) else f"the gate could not finish: {error!r}"
        print(f"error: {cause}", file=sys.stderr)
        raise typer.Exit(Outcome.COULD_NOT_ASK) from None
    raise typer.Exit(verdict.outcome)


def _attributes(filters: list[str]) -> dict[str, list[str]]:
    values: dict[str, list[str]] = {}
    for each in filters:
        name, equals, value = each.partition("=")
        if not (name and equals):
            raise InvalidError(f"--attr: expected NAME=VALUE, not {each!r}")
        values.setdefault(name, []).append(value)
    return values


def _check_source(context: typer.Context, files: list[str] | None) -> None:
    if not (len(files) == 2 if files else context.params["url"] and context.params["workspace"]):
        raise InvalidError("give two result files, BEFORE and AFTER; or a service's --url and --workspace")
    if files and not find_spec("tallymark.cli.file_gate"):
        raise InvalidError("comparing files needs the full package: install tallymark in place of tallymark-client")
    for option in context.command.params:
        is_given = context.params[option.name or ""] not in (option.default, ())
        panel = PANEL if option.name == "project_dir" else getattr(option, "rich_help_panel", None)
        if is_given and panel == (_SERVICE_PANEL if files else PANEL):
            raise InvalidError(f"{option.opts[0]} is for {'a service, not files' if files else 'files, not a service'}")


def _check_choice(a: str | None, b: str | None, versions: list[str] | None, *, is_of_a_test: bool) -> None:
    if versions and (a is not None or b is not None):
        raise InvalidError("give releases (--a, --b) or versions (--version), not both")
    if versions and len(set(versions)) < 2:
        raise InvalidError("--version: give two or more, the baseline first")
    if is_of_a_test and not versions:
        raise InvalidError("--split and --pool need --version")
    if a is not None and a == b:
        raise InvalidError("--a and --b are the same release")
