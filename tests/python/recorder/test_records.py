import hashlib
from importlib import import_module

import pytest

from tallymark.recorder.records import model_and_provider, system_prompt_hash


def test_system_text_hashes_alike_however_it_is_passed():
    expected = hashlib.sha256(b"Be brief.").hexdigest()
    user = {"role": "user", "content": "Hello"}
    for content in ("Be brief.", [{"type": "text", "text": "Be brief.", "cache_control": {"type": "ephemeral"}}]):
        for role in ("system", "developer"):
            assert system_prompt_hash({"messages": [{"role": role, "content": content}, user]}) == expected
    assert system_prompt_hash({"messages": [user]}) is None


def test_every_provider_of_dspy_is_read_before_a_colon(dspy):
    for provider in import_module("dspy._vendor.lm15.registry").PROVIDERS:
        assert model_and_provider(f"{provider}:a/b:c", None, {})["model"] == f"{provider}/a/b:c"


def test_a_colon_inside_a_models_name_stays(dspy):
    for name in ("llama3:8b", "ft:gpt-4o:acme", "bedrock/anthropic.claude-haiku-4-5-20251001-v1:0"):
        assert model_and_provider(name, None, {})["model"] == name


@pytest.mark.parametrize(
    ("api_base", "provider"),
    [
        (None, "openai"),
        ("https://api.openai.com/v1", "openai"),
        ("https://api.groq.com/openai/v1", "api.groq.com"),
        ("http://me:secret@localhost:11434/v1", "localhost:11434"),
    ],
)
@pytest.mark.parametrize("variable", ["OPENAI_API_BASE", "OPENAI_BASE_URL"])
def test_whoever_speaks_openais_protocol_is_named_by_host(dspy, monkeypatch, api_base, provider, variable):
    assert model_and_provider("openai/some-model", "openai-chat", {"api_base": api_base})["provider"] == provider
    monkeypatch.setenv(variable, api_base or "")
    assert model_and_provider("openai/some-model", "openai-chat", {})["provider"] == provider


@pytest.mark.parametrize(("native_provider", "host"), [("openai-chat", "older.example"), (None, "newer.example")])
def test_each_engine_prefers_its_own_variable(dspy, monkeypatch, native_provider, host):
    monkeypatch.setenv("OPENAI_API_BASE", "https://older.example")
    monkeypatch.setenv("OPENAI_BASE_URL", "https://newer.example")
    assert model_and_provider("openai/some-model", native_provider, {})["provider"] == host
