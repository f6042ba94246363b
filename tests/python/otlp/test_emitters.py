"""Real instrumentations, unchanged, around real SDKs that call a mock provider."""

import subprocess
import sys
from pathlib import Path

import pytest

from otlp.mock_provider import mock_provider
from support.service import ADMIN_TOKEN

pytestmark = pytest.mark.slow

# Two replies each. gpt-4o: 1,000 x $2.50 + 1,000 cached x $1.25 + 300 x $10 a million.
OPENAI = {"input_tokens": 4000, "output_tokens": 600, "cost_usd": 0.0135}
# claude-haiku-4-5: 3,000 x $1 + 1,000 read x $0.10 + 400 written x $1.25 + 200 x $5 a million.
ANTHROPIC = {"input_tokens": 8800, "output_tokens": 400, "cost_usd": 0.0092}
TRACERS = {
    "openinference": OPENAI,
    "openllmetry": OPENAI,
    "langfuse": OPENAI,
    "pydantic_ai": OPENAI,
    "litellm": OPENAI,
    "anthropic_sdk": ANTHROPIC,
    # Anthropic's SDK traces itself beside this one.
    "openllmetry_anthropic": ANTHROPIC,
    "openinference openllmetry pydantic_ai": OPENAI,
}


def traced(service, workspace, tracers, litellm_spans="true"):
    with mock_provider() as provider:
        env = {
            "OPENAI_BASE_URL": f"{provider}/v1",
            "OPENAI_API_KEY": "made-up",
            "ANTHROPIC_BASE_URL": provider,
            "ANTHROPIC_API_KEY": "made-up",
            "LANGFUSE_BASE_URL": provider,
            "LITELLM_LOCAL_MODEL_COST_MAP": "True",
            "USE_OTEL_LITELLM_REQUEST_SPAN": litellm_spans,
            "OTEL_EXPORTER_OTLP_ENDPOINT": f"{service.url}/v1/workspaces/{workspace.name}/otel",
            "OTEL_EXPORTER_OTLP_HEADERS": f"Authorization=Bearer%20{ADMIN_TOKEN}",
        }
        subprocess.run(
            [sys.executable, Path(__file__).with_name("traced_program.py"), *tracers.split()], env=env, check=True
        )
    return workspace.get("usage")["total"]


def test_litellm_by_default_loses_a_failure_and_the_cost_says_so(service, workspace):
    total = traced(service, workspace, "litellm", litellm_spans="false")
    expected = OPENAI | {"calls": 2, "unpriced_calls": 0, "partly_priced_calls": 1}
    assert {name: total[name] for name in expected} == expected


@pytest.mark.parametrize(("tracers", "expected"), TRACERS.items(), ids=TRACERS)
def test_two_replies_and_a_refusal_are_three_calls(service, workspace, tracers, expected):
    total = traced(service, workspace, tracers)
    expected = expected | {"calls": 3, "unpriced_calls": 0, "partly_priced_calls": 0}
    assert {name: total[name] for name in expected} == expected
    [refused] = [call for call in workspace.get("model-calls")["items"] if call["input_tokens"] is None]
    assert (refused["session_id"], refused["cost_usd"]) == ("ticket-7", 0)
