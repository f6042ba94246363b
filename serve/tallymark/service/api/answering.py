"""From a query string to the values that it binds in a model."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from pydantic import ValidationError

from tallymark.errors import InvalidError
from tallymark.service.api.parameters import ATTRIBUTE, FORMS, Values, attributes, is_repeatable, validator
from tallymark.storage.live import Model

Sent = Mapping[str, list[str]]


def bound(model: Model, sent: Sent) -> Values:
    now, given = datetime.now(UTC), Values()
    for name, texts in sent.items():
        declared = "attributes" if name.startswith(ATTRIBUTE) else name
        if declared in model.cannot_apply:
            raise InvalidError(f"{name}: this query cannot apply it to all that it reads")
        if (parameter := model.parameters.get(name)) and not is_repeatable(parameter):
            if len(texts) > 1:
                raise InvalidError(f"{name}: it can be given only once")
            given[name] = texts[0]
        elif parameter or declared not in model.parameters:
            given[name] = texts
    try:
        valid = validator(model.parameters).model_validate(given)
    except ValidationError as error:
        raise InvalidError(described(error.errors())) from None
    checked = {name: None if value == [] else value for name, value in valid}
    values = {"window": model.meta.get("window"), "now": now, "today": now.date(), "attributes": attributes(sent)}
    values |= checked
    for name, parameter in model.parameters.items():
        if parameter.form and checked.get(name) is not None:
            try:
                values |= FORMS[parameter.form][1](name, checked, parameter)
            except ValueError as error:
                raise InvalidError(f"{name}: {error}") from None
    return values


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
