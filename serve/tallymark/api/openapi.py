"""The OpenAPI document. What an answer holds comes from the live build, so it follows edits to the dbt project."""

from copy import deepcopy
from typing import Any

from tallymark.answering.live import Build
from tallymark.api.endpoints import MODEL
from tallymark.api.writes import RECORD_SCHEMAS

_QUERY = "/v1/workspaces/{ws}/queries/{name}"


def describe(routes: dict[str, Any], build: Build) -> dict[str, Any]:
    """`routes` is the document as FastAPI writes it."""
    document = deepcopy(routes)
    document["components"]["schemas"] |= {f"{name}Record": each for name, each in RECORD_SCHEMAS.items()}
    any_query = document["paths"].pop(_QUERY)["get"]
    any_query["parameters"] = [each for each in any_query["parameters"] if each["name"] != "name"]
    for key in build.of_kind("query"):
        name = key.removeprefix("queries/")
        own = {MODEL: key, "operationId": f"query_{name}", "summary": name}
        document["paths"][_QUERY.replace("{name}", name)] = {"get": deepcopy(any_query) | own}
    for path in document["paths"].values():
        operation = path.get("get", {})
        if model := build.models.get(operation.get(MODEL)):
            operation["description"] = operation.get("description") or model.description
            operation["responses"]["200"]["content"]["application/json"]["schema"] = model.response
    return document
