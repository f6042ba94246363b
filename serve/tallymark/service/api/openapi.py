"""The OpenAPI document. What a read takes and answers comes from the live build, so it follows the dbt project."""

import re
from copy import deepcopy
from typing import Any

from tallymark.service.api.access import WORKSPACE
from tallymark.service.api.endpoints import ADMIN_INSIGHTS, ENDPOINTS, MODEL_PRICES, OWN_QUERY, WORKSPACES, Endpoint
from tallymark.service.api.parameters import parameters_of
from tallymark.service.api.writes import RECORD_SCHEMAS
from tallymark.storage.live import Build, Model

_FAILURE = {"$ref": "#/components/schemas/Failure"}
_ID = {"in": "path", "required": True, "schema": {"type": "string", "minLength": 1}}


def describe(routes: dict[str, Any], build: Build) -> dict[str, Any]:
    """`routes` is the document as FastAPI writes it, without the reads."""
    document = deepcopy(routes) | {"security": [{"HTTPBearer": []}]}
    document["components"]["securitySchemes"] = {"HTTPBearer": {"type": "http", "scheme": "bearer"}}
    document["components"]["schemas"] |= {f"{name}Record": each for name, each in RECORD_SCHEMAS.items()}
    own = [Endpoint(f"/{name}", name, OWN_QUERY.parameters) for name in build.of_kind("query")]
    reads = [(tag, WORKSPACE, each) for tag, group in (ENDPOINTS | {"queries": own}).items() for each in group]
    reads += [("spend", "", ADMIN_INSIGHTS), ("spend", "", MODEL_PRICES), ("service", "", WORKSPACES)]
    for tag, prefix, endpoint in reads:
        if model := build.models.get(endpoint.model):
            document["paths"].setdefault(prefix + endpoint.path, {})["get"] = _operation(endpoint, model, tag)
    for path, operations in document["paths"].items():
        for operation in operations.values():
            ids = [{"name": name, **_ID} for name in re.findall(r"{(\w+)}", path)]
            operation["parameters"] = ids + operation.get("parameters", [])
    return document


def _operation(endpoint: Endpoint, model: Model, tag: str) -> dict[str, Any]:
    name = "admin_insights" if endpoint is ADMIN_INSIGHTS else endpoint.model.replace("queries/", "query_")
    takes = parameters_of(endpoint.parameters, model).model_json_schema()
    responses = {"200": ("The answer", model.response), "4XX": ("Refused", _FAILURE), "503": ("Try again", _FAILURE)}
    return {
        "x-dbt-model": endpoint.model,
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
