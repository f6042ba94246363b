"""The OpenAPI document. What an answer holds comes from the live build, so it follows edits to the dbt project."""

from copy import deepcopy
from typing import Any

from tallymark.service.api.declared import parameters_of
from tallymark.service.api.endpoints import ENDPOINTS, MODEL
from tallymark.service.api.parameters import AllFilters, Parameters
from tallymark.service.api.writes import RECORD_SCHEMAS
from tallymark.storage.live import Build, Model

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
    shared = {each.model: each.parameters for group in ENDPOINTS.values() for each in group}
    for address, path in document["paths"].items():
        operation = path.get("get", {})
        if model := build.models.get(operation.get(MODEL)):
            operation["description"] = operation.get("description") or model.description
            operation["responses"]["200"]["content"]["application/json"]["schema"] = model.response
            if "{ws}" in address:
                operation["parameters"] += _parameters(shared.get(operation[MODEL], AllFilters), model)
    return document


def _parameters(shared: type[Parameters], model: Model) -> list[dict[str, Any]]:
    described = parameters_of(shared, model).model_json_schema()
    return [
        {"name": name, "in": "query", "required": name in described.get("required", ())}
        | {"schema": {key: value for key, value in schema.items() if value is not None}}
        | {key: schema[key] for key in schema.keys() & {"description"}}
        for name, schema in described["properties"].items()
        if name not in model.cannot_apply
    ]
