"""A workspace client that holds every answer to its schema in the OpenAPI document, and helpers to compare answers."""

import re
import uuid

from support.service import Workspace

_KINDS = {dict: "object", list: "array", str: "string", bool: "boolean", int: "integer", float: "number"}
_DOCUMENTS = {}


def answer(service, url, **parameters):
    """The JSON of a 200 whose every field is declared, with its type."""
    response = service.http.get(url, params={name: value for name, value in parameters.items() if value is not None})
    assert response.status_code == 200, response.text
    if service.url not in _DOCUMENTS:
        _DOCUMENTS[service.url] = service.http.get("/openapi.json").json()["paths"]
    paths = _DOCUMENTS[service.url]
    [route] = [
        paths[path]["get"]
        for path in paths
        if "get" in paths[path] and re.fullmatch(re.sub("{\\w+}", "[^/]+", path), url)
    ]
    schema = route["responses"]["200"]["content"]["application/json"]["schema"]
    odd = sorted(set(undeclared(response.json(), schema, route.get("x-dbt-model"))))
    assert not odd, f"not in the model's YAML: {odd}"
    return response.json()


def undeclared(value, schema, path):
    kind = _KINDS.get(type(value), "null")
    if "type" in schema and kind not in schema["type"] and not (kind == "integer" and "number" in schema["type"]):
        yield f"{path} is no {schema['type'][0]}"
    elif kind == "array" and "items" in schema:
        for item in value:
            yield from undeclared(item, schema["items"], path)
    elif kind == "object" and "properties" in schema:
        for name, field in value.items():
            declared = schema["properties"].get(name)
            yield from [f"{path}.{name}"] if declared is None else undeclared(field, declared, f"{path}.{name}")


class CheckedWorkspace(Workspace):
    def __init__(self, service, name=None):
        super().__init__(service, name or f"test-{uuid.uuid4().hex[:8]}")

    def get(self, path, **parameters):
        return answer(self.service, f"/v1/workspaces/{self.name}/{path}".removesuffix("/"), **parameters)

    def delete(self, session_id):
        response = self.request("DELETE", f"sessions/{session_id}")
        assert response.status_code == 204, response.text

    def listed(self, path, limit=1000, **parameters):
        """The items of every page."""
        items, cursor = [], None
        while True:
            page = self.get(path, limit=limit, cursor=cursor, **parameters)
            items += page["items"]
            if (cursor := page["next_cursor"]) is None:
                return items
            assert len(page["items"]) == limit


def assert_holds(actual, expected, path="answer"):
    """Equal, but that an object may have more fields than expected."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        for name, value in expected.items():
            assert name in actual, f"{path} has no {name}"
            assert_holds(actual[name], value, f"{path}.{name}")
    elif isinstance(expected, list) and isinstance(actual, list):
        assert len(actual) == len(expected), f"{path}: {actual} is not {expected}"
        for position, pair in enumerate(zip(actual, expected, strict=True)):
            assert_holds(*pair, f"{path}[{position}]")
    else:
        assert actual == expected, f"{path}: {actual!r} is not {expected!r}"
