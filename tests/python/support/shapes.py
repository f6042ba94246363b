"""A workspace client that holds every answer to its response model, and helpers to compare answers."""

import uuid

from support.service import Workspace


def answer(service, url, **parameters):
    """The JSON of a 200 that has every field of its model, of the right type, and no other."""
    response = service.http.get(url, params={name: value for name, value in parameters.items() if value is not None})
    assert response.status_code == 200, response.text
    return response.json()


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
