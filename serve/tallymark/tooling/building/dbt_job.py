"""The child process of a build. It takes `RESULT_FILE [OPTION]...`, with options of dbt's.

One more option, `--add-metrics`, adds the metrics that measures declare.
It builds the project, then writes the compiled queries, or the failures, to the file as JSON.
"""

import gc
import json
import os
import re
import sys
import threading
from pathlib import Path
from typing import Any

import msgspec
from dbt.cli.main import dbtRunner, dbtRunnerResult

from tallymark.errors import InvalidError
from tallymark.tooling.building.dbt_connections import ignore_users_options, parse_only_first_words, use_our_connections
from tallymark.tooling.building.manifest import served_models
from tallymark.tooling.building.own_models import own_models, tables_of_measures
from tallymark.tooling.building.project import BUNDLED, OURS
from tallymark.tooling.building.selection import add_metrics, narrow
from tallymark.tooling.building.worked.answers import answer_files

_OPTIONS = ["--no-write-json", "--no-partial-parse"]
_QUIET = ["--log-level", "none", "--log-level-file", "none", "--no-send-anonymous-usage-stats"]


def build(options: list[str]) -> dict[str, Any]:
    parsed = dbtRunner().invoke(["parse", *_OPTIONS, *_QUIET])
    if not parsed.success:
        return {"failures": _failures(parsed)}
    manifest: Any = parsed.result
    for node in manifest.nodes.values():
        # As a view an input would need the team's table at every build, and block changes to it.
        if "tallymark_input" in node.config.meta and node.config.materialized == "view":
            node.config.materialized = "ephemeral"
    on_records = [node.name for node in manifest.nodes.values() if _tests_stored_records(node)]
    left_out = [*options, "--exclude", *on_records] if on_records else options
    whole, is_partial = narrow(manifest), "--select" in options
    if "--add-metrics" in options:
        add_metrics(manifest)
        left_out = [option for option in left_out if option != "--add-metrics"]
    outcome = dbtRunner(manifest).invoke(["build", *([] if is_partial else whole), *left_out, *_OPTIONS, *_QUIET])
    if not outcome.success:
        return {"failures": _failures(outcome)}
    served = served_models(manifest, built_in := answer_files(BUNDLED))
    if is_partial:
        return served | {"own_models": {}}
    run = {key: model["node"] for key, model in served["models"].items() if model["kind"] != "input"}
    result = served | {"own_models": msgspec.to_builtins(own_models(manifest, run, tested=built_in))}
    result["warnings"] = _switched_off(manifest)
    result["tables_of_measures"] = tables_of_measures(manifest)
    if on_records and "--exclude-resource-types" not in options:
        checked = dbtRunner(manifest).invoke(["test", "--select", *on_records, *_OPTIONS, *_QUIET])
        result["warnings"] += [
            f"a test of the stored records failed, which stops no build: {each}" for each in _failures(checked)
        ]
    return result


def _switched_off(manifest: Any) -> list[str]:
    if tests := [node for node, *_ in manifest.disabled.values() if "worked" in getattr(node, "tags", ())]:
        return [f"{len(tests)} tests of worked answers are switched off, since the project overrides a definition"]
    return []


def _tests_stored_records(node: Any) -> bool:
    """Tallymark's tests of the workspaces' own data only warn, so that no workspace can stop a build for all."""
    if node.resource_type != "test" or node.package_name != OURS:
        return False
    if f"macro.{OURS}.test_unique_key" in node.depends_on.macros:
        return "workspace" in node.test_metadata.kwargs["columns"]
    return any(name.startswith(f"macro.{OURS}.over_tested_") for name in node.depends_on.macros)


def _failures(outcome: dbtRunnerResult) -> list[str]:
    if outcome.exception:
        return [str(outcome.exception)]
    results = getattr(outcome.result, "results", [])
    failed = [f"{each.node.name}: {each.message}" for each in results if each.status in ("error", "fail")]
    # What follows names the functions that were running, and a folder that is about to be deleted.
    return [re.split(r"\n *(?:CONTEXT:|QUERY:|compiled code at )", message)[0] for message in failed]


def _end_with_parent() -> None:
    """Standard input closes when the parent ends, however it ends. The build's lock has gone with it."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_end_with_parent, daemon=True).start()
    # The process is short-lived, and dbt makes so many objects that collecting them is a fifth of its time.
    gc.disable()
    use_our_connections()
    parse_only_first_words()
    ignore_users_options()
    try:
        built = build(sys.argv[2:])
    except InvalidError as error:
        built = {"failures": [str(error)]}
    Path(sys.argv[1]).write_text(json.dumps(built, default=str))
