"""The OpenAPI document. What a read takes and answers comes from the live build, so it follows the dbt project."""

import re
from copy import deepcopy
from typing import Any

from tallymark.service.api.access import WORKSPACE
from tallymark.service.api.endpoints import ADMIN_INSIGHTS, ENDPOINTS, OF_ANY_WORKSPACE
from tallymark.service.api.parameters import shared, validator
from tallymark.service.api.writes import RECORD_SCHEMAS
from tallymark.storage.live import Build, Model

_FAILURE = {"$ref": "#/components/schemas/Failure"}
_ID = {"in": "path", "required": True, "schema": {"type": "string", "minLength": 1}}


def describe(routes: dict[str, Any], build: Build) -> dict[str, Any]:
    """`routes` is the document as FastAPI writes it, without the reads."""
    document = deepcopy(routes) | {"security": [{"HTTPBearer": []}]}
    document["components"]["securitySchemes"] = {"HTTPBearer": {"type": "http", "scheme": "bearer"}}
    document["components"]["schemas"] |= {f"{name}Record": each for name, each in RECORD_SCHEMAS.items()}
    groups = ENDPOINTS | {"queries": {f"/{name}": name for name in build.of_kind("query")}}
    reads = [(tag, WORKSPACE + path, name) for tag, group in groups.items() for path, name in group.items()]
    reads += [("spend", *each) for each in OF_ANY_WORKSPACE.items()]
    for tag, path, name in (*reads, ("service", "/v1/workspaces", "list_workspaces")):
        if name in build.models:
            document["paths"].setdefault(path, {})["get"] = _operation(tag, path, name, build.models[name])
    for path, operations in document["paths"].items():
        for operation in operations.values():
            ids = [{"name": name, **_ID} for name in re.findall(r"{(\w+)}", path)]
            operation["parameters"] = ids + operation.get("parameters", [])
    return document


def _operation(tag: str, path: str, key: str, model: Model) -> dict[str, Any]:
    name = "admin_insights" if path == ADMIN_INSIGHTS else key.replace("queries/", "query_")
    takes = validator(model.parameters | (shared("workspace") if path in OF_ANY_WORKSPACE else {})).model_json_schema()
    responses = {"200": ("The answer", model.response), "4XX": ("Refused", _FAILURE), "503": ("Try again", _FAILURE)}
    return {
        "x-dbt-model": key,
        "operationId": name,
        "tags": [tag],
        "summary": name.replace("_", " ").title(),
        "description": model.description,
        "parameters": [
            {"name": field, "in": "query", "required": field in takes.get("required", ())}
            | {"schema": {key: value for key, value in schema.items() if value is not None}}
            | {key: schema[key] for key in schema.keys() & {"description"}}
            for field, schema in takes["properties"].items()
            if field not in model.cannot_apply
        ],
        "responses": {
            status: {"description": meaning, "content": {"application/json": {"schema": schema}}}
            for status, (meaning, schema) in responses.items()
        },
    }
