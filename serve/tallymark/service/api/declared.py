"""The parameters that an endpoint declares in its YAML, beside those that it shares with others."""

from functools import lru_cache

import msgspec

from tallymark.service.api.parameters import Parameters, with_declared
from tallymark.storage.live import Model, Parameter


def parameters_of(shared: type[Parameters], model: Model) -> type[Parameters]:
    return _cached(shared, msgspec.json.encode(model.parameters))


@lru_cache(maxsize=256)
def _cached(shared: type[Parameters], declared: bytes) -> type[Parameters]:
    return with_declared(shared, msgspec.json.decode(declared, type=dict[str, Parameter]))
