"""Which nodes of a dbt project the service runs, and which a build may touch."""

from collections.abc import Container, Sequence
from dataclasses import replace
from typing import Any

from tallymark.errors import InvalidError
from tallymark.tooling.building.project import OURS

_TAG = "tallymark_served"
# By a measure's `time`: the models that hold its metrics.
_METRICS_OF = {"started_at": "quality", "called_at": "spend"}


def kinds(manifest: Any) -> dict[str, Any]:
    """The kind of each measure and each served model. No other package's are among them."""
    found = {}
    for name, node in manifest.nodes.items():
        if node.resource_type == "model" and node.package_name in (OURS, manifest.metadata.project_name):
            folder = None if "parts" in node.fqn[1:-1] else node.fqn[1:-1][:1]
            if "tallymark_input" in node.config.meta:
                found[name] = "input"
            elif folder == ["alerts"]:
                found[name] = "alert"
            elif folder == ["api"]:
                found[name] = "endpoint" if f"macro.{OURS}.respond" in node.depends_on.macros else "query"
            elif node.config.meta.get("time") in _METRICS_OF:
                found[name] = "measure"
    return found


def narrow(manifest: Any, only: Sequence[str]) -> list[str]:
    """Changes the parsed project so that nothing is run in a team's schemas. Returns the options for `dbt build`.

    Their served models are only compiled, with the views that they read put inline, so that they read this build.
    Their tables are read where their own dbt runs keep them.
    """
    nodes, kind_of = manifest.nodes, kinds(manifest)
    is_package = manifest.metadata.project_name != OURS
    theirs = {name: node for name, node in nodes.items() if is_package and node.package_name != OURS}
    for node in () if is_package else nodes.values():
        if node.resource_type == "snapshot" and not node.config.target_schema:
            raise InvalidError(f"{node.name} would lose its history with each build: give it a `target_schema`")
    for name, kind in kind_of.items():
        # As a view an input would need the team's table at every build, and block changes to it.
        if kind == "input" and nodes[name].config.materialized == "view":
            nodes[name].config.materialized = "ephemeral"
        if name in theirs:
            nodes[name].tags.append(_TAG)
    inline = [name for name in theirs if name in kind_of]
    for name in inline:
        theirs[name].config.materialized = "ephemeral"
        parents = (parent for parent in theirs[name].depends_on.nodes if parent in theirs and parent not in inline)
        inline.extend(parent for parent in parents if theirs[parent].config.materialized in ("view", "ephemeral"))
    for name, node in theirs.items():
        if node.resource_type == "operation":
            del nodes[name]
        # A view of their table would go whenever their dbt builds that again.
        elif kind_of.get(name) == "measure" and all(
            each in inline or each.split(".")[1] == OURS for each in ancestors(manifest, name)
        ):
            _build_as_ours(manifest, node)
    if only:
        return ["--select", *(f"package:{OURS},+{name}" for name in only)]
    return ["--select", f"package:{OURS} tag:{_TAG}", "--indirect-selection", "empty"] if is_package else []


def _build_as_ours(manifest: Any, measure: Any) -> None:
    if f"model.{OURS}.{measure.name}" in manifest.nodes:
        raise InvalidError(f"{measure.name}: Tallymark has a model of this name, so your measure needs another")
    like = manifest.nodes[f"model.{OURS}.session_measures"]
    measure.schema, measure.alias = like.schema, measure.name
    measure.relation_name = like.relation_name.replace('"session_measures"', f'"{measure.name}"')
    measure.config.materialized, measure.config.grants, measure.config.pre_hook = "view", {}, []
    measure.config.post_hook = [replace(like.config.post_hook[0], sql="{{ tallymark.create_rollup() }}")]


def add_metrics(manifest: Any) -> None:
    """Makes the breakdowns read each measure that declares metrics."""
    for node in (manifest.nodes[name] for name, kind in kinds(manifest).items() if kind == "measure"):
        for name, metric in node.config.meta.get("metrics", {}).items():
            subject = f"model.{OURS}.{_METRICS_OF[node.config.meta['time']]}"
            manifest.nodes[f"{subject}_sums"].depends_on.add_node(node.unique_id)
            if name in (columns := manifest.nodes[f"{subject}_metrics"].columns):
                raise InvalidError(f"{node.name}: there is already a metric named {name}")
            if not isinstance(metric, dict) or "numerator" not in metric:
                raise InvalidError(f"{node.name}: the metric {name} needs a `numerator`")
            like = next(iter(columns.values()))
            columns[name] = replace(like, name=name, description=metric.get("description", ""), data_type="numeric")


def ancestors(manifest: Any, name: str, short_of: Container[str] = ()) -> list[str]:
    """With that node itself."""
    found = [name]
    for each in found:
        parents = manifest.nodes[each].depends_on_nodes if each in manifest.nodes else []
        found += [parent for parent in parents if parent not in found and parent not in short_of]
    return found
