"""What the service needs of a dbt project: each endpoint and field that the bundled project's worked answers have."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from tallymark.tooling.building.project import BUNDLED
from tallymark.tooling.building.worked.answers import answer_files


def missing_endpoints(models: Collection[str]) -> list[str]:
    return [
        f"the service needs the endpoint {name}, which models/api lacks" for name in _needed() if name not in models
    ]


def missing_fields(project: Path) -> list[str]:
    """The project's tests hold its endpoints to its own answers, so it is enough that those have every field."""
    own = answer_files(project)
    return [
        f"the service needs {name}: {path}, which its worked answers lack"
        if name in own
        else f"the service needs the endpoint {name}, with its worked answers in tests/answers/{name}_answers.sql"
        for name, answers in _needed().items()
        for path in (lacking(answers, own[name].answers) if name in own else [""])
    ]


def lacking(needed: list[Any], found: list[Any], path: str = "") -> Iterator[str]:
    """The fields that some object among `needed` has, and no object in the same place among `found`."""
    needed_objects, found_objects = list(_objects(needed)), list(_objects(found))
    for name in dict.fromkeys(name for each in needed_objects for name in each) if found_objects else ():
        if values := [each[name] for each in found_objects if name in each]:
            yield from lacking([each.get(name) for each in needed_objects], values, f"{path}{name}.")
        else:
            yield path + name


def _objects(values: list[Any]) -> Iterator[dict[str, Any]]:
    for value in values:
        if isinstance(value, list):
            yield from _objects(value)
        elif isinstance(value, dict):
            yield value


def _needed() -> dict[str, list[Any]]:
    """A team may drop an alert, whose answers are its rows."""
    return {name: file.answers for name, file in answer_files(BUNDLED).items() if file.contents.get("is_needed", True)}
