"""The parameters that an endpoint declares in its YAML, beside the window and filters that it shares with others."""

from datetime import date, datetime
from decimal import Decimal
from functools import lru_cache
from typing import Annotated, Any, Literal

import msgspec
from pydantic import BeforeValidator, Field, create_model

from tallymark.service.api.parameters import MOST_VALUES, Name, Parameters
from tallymark.storage.live import Model, Parameter
from tallymark.storage.records.fields import parse_instant

_TYPES: dict[str, Any] = {
    "text": Name,
    "int": Annotated[int, Field(ge=-(2**31), lt=2**31)],
    "numeric": Annotated[Decimal, Field(max_digits=40, decimal_places=20)],
    "boolean": bool,
    "date": date,
    "timestamptz": Annotated[datetime, BeforeValidator(lambda text: parse_instant(str(text)))],
}


def parameters_of(shared: type[Parameters], model: Model) -> type[Parameters]:
    return _with_declared(shared, msgspec.json.encode(model.parameters))


@lru_cache(maxsize=256)
def _with_declared(shared: type[Parameters], encoded: bytes) -> type[Parameters]:
    declared = msgspec.json.decode(encoded, type=dict[str, Parameter])
    fields: dict[str, Any] = {name: _field(parameter) for name, parameter in declared.items()}
    return create_model(shared.__name__, __base__=shared, **fields)


def _field(parameter: Parameter) -> tuple[Any, Any]:
    kind: Any = Literal[parameter.values] if parameter.values else _TYPES[parameter.type.removesuffix("[]")]
    if parameter.min is not None or parameter.max is not None:
        kind = Annotated[int if parameter.type.startswith("int") else kind, Field(ge=parameter.min, le=parameter.max)]
    default = parameter.default
    if parameter.type.endswith("[]"):
        kind, default = Annotated[list[kind], Field(max_length=MOST_VALUES)], default or []
    elif default is None and not parameter.required:
        kind |= None
    return kind, Field(... if parameter.required else default, description=parameter.description, validate_default=True)
