"""How each type and form of parameter is checked, and what it binds. The dbt project declares the parameters."""

import re
from collections.abc import Callable, Mapping
from datetime import date, datetime
from decimal import Decimal
from functools import lru_cache
from typing import Annotated, Any, Literal

import msgspec
from pydantic import BaseModel, BeforeValidator, Field, Json, TypeAdapter, create_model

from tallymark.errors import InvalidError
from tallymark.settings import BUNDLED_VARS
from tallymark.storage.live import Parameter
from tallymark.storage.records.fields import MAX_ATTRIBUTE_NAME_LENGTH, MAX_ATTRIBUTES, MAX_NAME_LENGTH, parse_instant
from tallymark.storage.records.settings import zone_name

ATTRIBUTE = "attr."
MOST_VALUES = 100

Values = dict[str, Any]
Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME_LENGTH, pattern=r"^[^\x00]*$")]
_LongText = Annotated[str, Field(max_length=4096)]
_Choice = Annotated[str, Field(max_length=2 * MAX_NAME_LENGTH + 1, pattern=r"^[^:\x00]+:[^\x00]+$")]
_WEIGHT = re.compile(r"[0-9]{1,9}|[0-9]{0,9}\.[0-9]{1,9}")


class Parameters(BaseModel, extra="forbid"):
    pass


def shared(*names: str) -> dict[str, Parameter]:
    """Those of the var `shared_parameters`. `scope` stands for all of the var `scope_parameters`."""
    each = (each for name in names for each in (BUNDLED_VARS["scope_parameters"] if name == "scope" else [name]))
    return {name: msgspec.convert(BUNDLED_VARS["shared_parameters"][name], Parameter) for name in each}


def validator(declared: Mapping[str, Parameter]) -> type[Parameters]:
    return _validator(msgspec.json.encode(declared))


@lru_cache(maxsize=256)
def _validator(declared: bytes) -> type[Parameters]:
    parameters = msgspec.json.decode(declared, type=dict[str, Parameter])
    fields: Values = {name: _field(each) for name, each in parameters.items() if each.form != "attributes"}
    return create_model("Parameters", __base__=Parameters, **fields)


def is_repeatable(parameter: Parameter) -> bool:
    return parameter.form in ("dimensions", "purpose_and_model") if parameter.form else parameter.type.endswith("[]")


def _field(parameter: Parameter) -> tuple[Any, Any]:
    name, default = parameter.type.removesuffix("[]"), parameter.default
    kind: Any = FORMS[parameter.form][0] if parameter.form else _TYPES[name]
    if parameter.values and not parameter.form:
        kind = Literal[parameter.values]
        if name == "int":
            kind = Annotated[kind, BeforeValidator(TypeAdapter(int).validate_python)]
    if parameter.min is not None or parameter.max is not None:
        kind = Annotated[int if name == "int" else kind, Field(ge=parameter.min, le=parameter.max)]
    if is_repeatable(parameter):
        kind, default = Annotated[list[kind], Field(max_length=MOST_VALUES)], default or []
    elif default is None and not parameter.required:
        kind |= None
    return kind, Field(... if parameter.required else default, description=parameter.description, validate_default=True)


def date_or_instant(text: str) -> str:
    """The model `request` works a date's instants out, since they can depend on the workspace's time zone."""
    instant = parse_instant(text)
    is_date = text in (instant.date().isoformat(), instant.strftime("%Y%m%d"))
    return instant.date().isoformat() if is_date else instant.isoformat()


def attributes(sent: Mapping[str, list[str]]) -> str | None:
    """Of a query string's `attr.NAME`, which have no declaration each."""
    asked = {_attribute(name, name): values for name, values in sent.items() if name.startswith(ATTRIBUTE)}
    if len(asked) > MAX_ATTRIBUTES:
        raise InvalidError(f"attr: at most {MAX_ATTRIBUTES} attributes")
    for name, values in asked.items():
        if len(values) > MOST_VALUES or not all(0 < len(v) <= MAX_NAME_LENGTH and "\0" not in v for v in values):
            raise InvalidError(f"attr.{name}: at most {MOST_VALUES} values, of 1 to {MAX_NAME_LENGTH} characters")
    return msgspec.json.encode(asked).decode() if asked else None


def _attribute(parameter: str, sent: str) -> str:
    name = sent.removeprefix(ATTRIBUTE)
    if not 0 < len(name) <= MAX_ATTRIBUTE_NAME_LENGTH or "\0" in name:
        raise InvalidError(f"{parameter[:80]}: an attribute's name is 1 to {MAX_ATTRIBUTE_NAME_LENGTH} characters")
    return name


def _dimensions(name: str, values: Values, declared: Parameter) -> Values:
    for by in (asked := values[name]):
        if not (by in declared.values or (by.startswith(ATTRIBUTE) and _attribute(name, by))):
            raise ValueError(f"{by!r} is not one of {', '.join(map(str, declared.values))} or attr.NAME")
    if not len(set(asked)) == len(asked) <= 2:
        raise ValueError("expected one, or two that differ")
    return dict(zip(("by", "then_by"), asked, strict=False))


def _cursor(name: str, values: Values, declared: Parameter) -> Values:
    """The last row's id in hexadecimal; with its time before that, in a list by time."""
    try:
        at, after = None, bytes.fromhex(values[name]).decode().replace("\0", "")
        if values[name] and declared.form == "cursor_by_time":
            at, after = after.split(" ", 1)
        return {"cursor_at": None if at is None else parse_instant(at), "cursor_id": after or None}
    except ValueError:
        raise ValueError("it is not a page's next_cursor") from None


def _weights(name: str, values: Values, _: Parameter) -> Values:
    parts = re.split(r"\s*[,:;/]\s*|\s+", values[name].replace("%", " ").strip())
    if len(parts) > MOST_VALUES or not all(_WEIGHT.fullmatch(part) and Decimal(part) for part in parts):
        raise ValueError("expected weights above 0, such as 50,50 or 1:2:1")
    return {name: [Decimal(part) for part in parts]}


def _models(name: str, values: Values, _: Parameter) -> Values:
    """`model` and `models` choose together, and neither is a filter."""
    choices = {*(tuple(each.split(":", 1)) for each in values["model"] or ()), *(values["models"] or {}).items()}
    if len(models := {purpose: model.strip() for purpose, model in choices}) < len(choices):
        raise ValueError("a purpose is given two models")
    return {"model": None, "models": msgspec.json.encode(models).decode()}


_TYPES: Values = {
    "text": Name,
    "int": Annotated[int, Field(ge=-(2**31), lt=2**31)],
    "numeric": Annotated[Decimal, Field(max_digits=40, decimal_places=20)],
    "boolean": bool,
    "date": date,
    "timestamptz": Annotated[datetime, BeforeValidator(lambda text: parse_instant(str(text)))],
}
# A parameter with a `form` is not sent as SQL takes it. This is how it is sent, and what it binds if it is.
FORMS: dict[str, tuple[Any, Callable[[str, Values, Parameter], Values]]] = {
    "moment": (_LongText, lambda name, values, _: {name: date_or_instant(values[name]) if values[name] else None}),
    "zone": (Name, lambda name, values, _: {name: zone_name(values[name])}),
    "days": (int, lambda name, values, _: {"window": f"{values[name]}d"}),
    "dimensions": (Name, _dimensions),
    "cursor_by_time": (_LongText, _cursor),
    "cursor_by_key": (_LongText, _cursor),
    "weights": (_LongText, _weights),
    "purpose_and_model": (_Choice, _models),
    "models_by_purpose": (Json[Annotated[dict[Name, Name], Field(max_length=MOST_VALUES)]], _models),
}
