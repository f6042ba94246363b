"""From a query string to the values that it binds in a model."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, get_origin

from pydantic import ValidationError

from tallymark.errors import InvalidError
from tallymark.service.api.parameters import ATTRIBUTE, Parameters, parameters_of
from tallymark.storage.live import Model

Sent = Mapping[str, list[str]]


def bound(shared: type[Parameters], model: Model, sent: Sent) -> dict[str, Any]:
    takes = parameters_of(shared, model)
    single = _single_valued(takes)
    try:
        parameters = takes.model_validate({name: each[-1] if name in single else each for name, each in sent.items()})
    except ValidationError as error:
        raise InvalidError(described(error.errors())) from None
    for name, values in sent.items():
        if ("attributes" if name.startswith(ATTRIBUTE) else name) in model.cannot_apply:
            raise InvalidError(f"{name}: this query cannot apply it to all that it reads")
        if len(values) > 1 and name in single:
            raise InvalidError(f"{name}: it can be given only once")
    return parameters.bound() | parameters.bound_attributes(sent)


def as_sent(query: Mapping[str, Any]) -> Sent:
    """What a query string of these values would hold. None is left out, and a list or tuple repeats its name."""
    lists = {name: value if isinstance(value, list | tuple) else [value] for name, value in query.items()}
    return {name: [str(each) for each in values] for name, values in lists.items() if values and values != [None]}


def described(problems: Sequence[Mapping[str, Any]], depth: int = 0) -> str:
    """Pydantic's first few, each after the name that is at this depth of its location."""
    return "; ".join(
        f"{each['loc'][: depth + 1][-1]}: "
        + ("not a parameter of this endpoint" if each["type"] == "extra_forbidden" else each["msg"])
        for each in problems[:5]
    )


@lru_cache(maxsize=256)
def _single_valued(takes: type[Parameters]) -> set[str]:
    return {name for name, field in takes.model_fields.items() if get_origin(field.annotation) is not list}
