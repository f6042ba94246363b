"""Turns what DSPy knows about a call into the fields of a `model-calls` record."""

import hashlib
import re
from collections.abc import Iterator, Mapping
from typing import Any

Record = dict[str, Any]

_SYSTEM_ROLES = ("system", "developer")
# Only known providers, as a colon is also part of names such as `llama3:8b` and `ft:gpt-4o:acme`.
_PROVIDER_COLON = re.compile(
    r"^((?:openai|azure|anthropic|gemini|vertex|bedrock|xai|groq|openrouter|typesafe)(?:-[a-z]+)?):"
)


def model_name(model: str) -> str:
    """DSPy also takes `provider:model`; prices are found by what follows a slash."""
    return _PROVIDER_COLON.sub(r"\1/", model)


def token_counts(usage: object) -> dict[str, int]:
    """A usage entry's counts, with cache reads and writes inside `input_tokens`. A missing count is left out."""
    details = _field(usage, "prompt_tokens_details") or _field(usage, "input_tokens_details")
    reads = _count(details, "cached_tokens") or _count(usage, "cache_read_input_tokens")
    writes = _count(details, "cache_creation_tokens", "cache_write_tokens") or _count(
        usage, "cache_creation_input_tokens"
    )
    cached = (reads or 0) + (writes or 0)
    prompt = _count(usage, "prompt_tokens", "input_tokens")
    # Anthropic's own shape counts cached tokens beside the input. So does any total too small to hold them.
    anthropic_shape = details is None and _count(usage, "prompt_tokens") is None
    if prompt is not None and (anthropic_shape or prompt < cached):
        prompt += cached
    counts = {
        "input_tokens": prompt,
        "output_tokens": _count(usage, "completion_tokens", "output_tokens"),
        "cache_read_tokens": reads if prompt is not None else None,
        "cache_write_tokens": writes if prompt is not None else None,
    }
    return {name: count for name, count in counts.items() if count is not None}


def system_prompt_hash(args: tuple[Any, ...], kwargs: Mapping[str, Any]) -> str | None:
    """The SHA-256 of the system text among an LM call's arguments, if there is any."""
    request = args[0] if args else kwargs.get("prompt") or kwargs.get("request")
    texts = list(_texts(_field(request, "system")))
    for message in kwargs.get("messages") or _field(request, "messages") or ():
        if _field(message, "role") in _SYSTEM_ROLES:
            texts += _texts(_field(message, "content") or _field(message, "parts"))
    text = "\n".join(texts)
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest() if text else None


def _texts(content: object) -> Iterator[str]:
    for part in content if isinstance(content, list | tuple) else [content]:
        text = part if isinstance(part, str) else _field(part, "text")
        if isinstance(text, str):
            yield text


def _field(holder: object, name: str) -> Any:
    return holder.get(name) if isinstance(holder, Mapping) else getattr(holder, name, None)


def _count(holder: object, *names: str) -> int | None:
    for name in names:
        value = _field(holder, name)
        if (type(value) is int or (isinstance(value, float) and value.is_integer())) and value >= 0:
            return int(value)
    return None
