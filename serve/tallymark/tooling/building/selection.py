"""Which nodes of a dbt project the service runs, and which a build may touch."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any

from tallymark.errors import InvalidError
from tallymark.tooling.building.project import OURS

_TAG = "tallymark_served"
# By a measure's `time`: the models that hold its metrics.
_METRICS_OF = {"started_at": "quality", "called_at": "spend"}


def kind_of(node: Any, root: str) -> str | None:
    """`root` is the name of the project that is built. No other package's models are served."""
    if node.resource_type != "model" or node.package_name not in (OURS, root):
        return None
    folders = node.fqn[1:-1]
    if "tallymark_input" in node.config.meta:
        return "input"
    if "parts" in folders:
        return None
    if folders[:1] == ["alerts"]:
        return "alert"
    if folders[:1] == ["api"]:
        return "endpoint" if f"macro.{OURS}.respond" in node.depends_on.macros else "query"
    return None


def is_measure(node: Any, root: str) -> bool:
    is_model = node.resource_type == "model" and node.package_name in (OURS, root)
    return is_model and node.config.meta.get("time") in _METRICS_OF


def narrow(manifest: Any) -> list[str]:
    """Changes a team's parsed project so that nothing is run in their schemas. Returns the options for `dbt build`.

    Their served models are only compiled, with the views that they read put inline, so that they read this build.
    Their tables are read where their own dbt runs keep them.
    """
    if (root := manifest.metadata.project_name) == OURS:
        return []
    theirs = {name: node for name, node in manifest.nodes.items() if node.package_name != OURS}
    inline = [name for name, node in theirs.items() if kind_of(node, root) or is_measure(node, root)]
    for name in inline:
        theirs[name].tags.append(_TAG)
    for name in inline:
        theirs[name].config.materialized = "ephemeral"
        parents = (parent for parent in theirs[name].depends_on.nodes if parent in theirs and parent not in inline)
        inline.extend(parent for parent in parents if theirs[parent].config.materialized in ("view", "ephemeral"))
    for name, node in theirs.items():
        if node.resource_type == "operation":
            del manifest.nodes[name]
        # A view of their table would go whenever their dbt builds that again.
        elif is_measure(node, root) and all(each in inline or _is_ours(each) for each in ancestors(manifest, [name])):
            _build_as_ours(manifest, node)
    manifest.build_flat_graph()
    return ["--select", f"package:{OURS} tag:{_TAG}", "--indirect-selection", "empty"]


def _is_ours(unique_id: str) -> bool:
    return unique_id.split(".")[1] == OURS


def _build_as_ours(manifest: Any, measure: Any) -> None:
    if f"model.{OURS}.{measure.name}" in manifest.nodes:
        raise InvalidError(f"{measure.name}: Tallymark has a model of this name, so your measure needs another")
    like = manifest.nodes[f"model.{OURS}.session_measures"]
    measure.schema, measure.alias = like.schema, measure.name
    measure.relation_name = like.relation_name.replace('"session_measures"', f'"{measure.name}"')
    measure.config.materialized, measure.config.grants = "view", {}
    measure.config.pre_hook = []
    measure.config.post_hook = [replace(like.config.post_hook[0], sql="{{ tallymark.create_rollup() }}")]


def add_metrics(manifest: Any) -> None:
    """Makes the breakdowns read each measure that declares metrics."""
    for node in manifest.nodes.values():
        if is_measure(node, manifest.metadata.project_name):
            for name, metric in node.config.meta.get("metrics", {}).items():
                subject = f"model.{OURS}.{_METRICS_OF[node.config.meta['time']]}"
                manifest.nodes[f"{subject}_sums"].depends_on.add_node(node.unique_id)
                if name in (columns := manifest.nodes[f"{subject}_metrics"].columns):
                    raise InvalidError(f"{node.name}: there is already a metric named {name}")
                if not isinstance(metric, dict) or "numerator" not in metric:
                    raise InvalidError(f"{node.name}: the metric {name} needs a `numerator`")
                like = next(iter(columns.values()))
                columns[name] = replace(like, name=name, description=metric.get("description", ""), data_type="numeric")
    manifest.build_flat_graph()


def ancestors(manifest: Any, names: Iterable[str], *, short_of: Collection[str] = ()) -> set[str]:
    """With those nodes themselves."""
    found, waiting = set(), list(names)
    while waiting:
        if (name := waiting.pop()) not in found and name not in short_of:
            found.add(name)
            waiting += manifest.nodes[name].depends_on_nodes if name in manifest.nodes else []
    return found
