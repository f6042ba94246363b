"""Turns what DSPy knows about a request into the fields of a `model-calls` record."""

import hashlib
import os
from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Any
from urllib.parse import urlsplit

from tallymark.usage.reading import call_fields

Record = dict[str, Any]

_SYSTEM_ROLES = ("system", "developer")


def model_and_provider(model: str, native_provider: str | None, options: Mapping[str, Any]) -> Record:
    """`native_provider` is where DSPy's own engine sent the request. LiteLLM goes by an option or the prefix."""
    head, colon, rest = model.partition(":")
    # Only after a provider, as a colon is also part of names such as `llama3:8b` and `ft:gpt-4o:acme`.
    if colon and (head == native_provider or import_module("dspy._vendor.lm15.registry").lookup(head)):
        model = f"{head}/{rest}"
    prefix, slash, _ = model.partition("/")
    provider = native_provider or options.get("custom_llm_provider") or (prefix if slash else None)
    if provider in ("openai", "openai-chat"):
        # Many others speak OpenAI's protocol, at prices of their own.
        older, newer = os.getenv("OPENAI_API_BASE", ""), os.getenv("OPENAI_BASE_URL", "")
        default = (older or newer) if native_provider else (newer or older)
        address = urlsplit(str(options.get("api_base") or options.get("base_url") or default))
        provider = "openai" if address.hostname in (None, "api.openai.com") else address.netloc.rpartition("@")[2]
    return {"model": model, "provider": provider}


def usage_fields(result: object) -> Record:
    """From the provider's own reply, which says most, unless it is a stream's last part and lacks the input count."""
    responses = _field(result, "responses")
    reply = _field(responses[0], "provider_data") if responses else None
    fields = call_fields(reply) if isinstance(reply, Mapping) else {}
    if not (fields.get("input_tokens") and "output_tokens" in fields):
        usage = _field(result, "usage") or {}
        usage = usage.model_dump() if hasattr(usage, "model_dump") else usage
        fields = {"service_tier": fields.get("service_tier")} | call_fields({"usage": usage})
    fields.pop("model", None)
    # No request has an empty prompt: LiteLLM writes zeros for usage that it was not given.
    if not fields.get("input_tokens"):
        return {}
    if "cost_usd" in fields:
        fields["cost_usd"] = str(fields["cost_usd"])
    return fields


def error_kind(error: BaseException) -> str:
    """The status, which says whether the provider refused, and the class. A message could quote the prompt."""
    status = getattr(error, "status", None) or getattr(error, "status_code", None)
    return f"{status} {type(error).__name__}" if isinstance(status, int) else type(error).__name__


def system_prompt_hash(request: object) -> str | None:
    """The SHA-256 of a request's system text, if there is any."""
    texts = list(_texts(_field(request, "system")))
    for message in _field(request, "messages") or ():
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
