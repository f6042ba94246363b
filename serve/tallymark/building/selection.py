"""Which nodes of a dbt project the service runs, and which a build may touch."""

from typing import Any

from tallymark.building.project import OURS

_TAG = "tallymark_served"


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


def narrow(manifest: Any) -> list[str]:
    """Changes a team's parsed project so that nothing of theirs is run. Returns the options for `dbt build`.

    Their served models are only compiled, with the views that they read put inline, so that they read this build.
    Their tables are read where their own dbt runs keep them.
    """
    if (root := manifest.metadata.project_name) == OURS:
        return []
    theirs = {name: node for name, node in manifest.nodes.items() if node.package_name != OURS}
    inline = [name for name, node in theirs.items() if kind_of(node, root)]
    for name in inline:
        theirs[name].tags.append(_TAG)
    for name in inline:
        theirs[name].config.materialized = "ephemeral"
        parents = (parent for parent in theirs[name].depends_on.nodes if parent in theirs and parent not in inline)
        inline.extend(parent for parent in parents if theirs[parent].config.materialized in ("view", "ephemeral"))
    for name, node in theirs.items():
        if node.resource_type == "operation":
            del manifest.nodes[name]
    return ["--select", f"package:{OURS} tag:{_TAG}", "--indirect-selection", "empty"]
