"""From DSPy to the answers of a real service."""

import pytest
from genai_prices import Usage, calc_price

from recorder.mocks import chat_usage
from support.service import ADMIN_TOKEN, environment, serving
from tallymark import Client, recorder


@pytest.fixture(scope="module")
def service(new_database, tmp_path_factory):
    """In place of this folder's mock."""
    folder = tmp_path_factory.mktemp("recorded")
    with serving(environment(database_url=new_database(), data_dir=folder), folder / "log") as running:
        yield running


@pytest.fixture
def client(dspy, service):
    name = service.workspace().name
    assert recorder.start(service.url, token=ADMIN_TOKEN, workspace=name)
    yield Client(service.url, token=ADMIN_TOKEN, workspace=name)
    recorder.stop()


@pytest.mark.parametrize(
    ("spelling", "provider_id", "model"),
    [
        ("together:", "together", "MiniMaxAI/MiniMax-M3"),
        ("together_ai/", "together", "MiniMaxAI/MiniMax-M3"),
        ("deepseek:", "deepseek", "deepseek-v3.2"),
        ("fireworks:", "fireworks", "accounts/fireworks/models/deepseek-r1-0528"),
        ("openai/", "openai", "gpt-4o-mini"),
    ],
)
def test_a_call_has_its_providers_price(client, make_lm, provider, spelling, provider_id, model):
    provider.usages = [chat_usage(10_000, 1000)]
    make_lm(spelling + model)("a")
    assert recorder.flush(30)
    expected = calc_price(Usage(input_tokens=10_000, output_tokens=1000), model, provider_id=provider_id).total_price
    assert client.get("usage")["total"]["cost_usd"] == pytest.approx(float(expected), abs=1e-6)


def test_a_refusal_is_free_and_a_reply_without_usage_unpriced(client, dspy, make_lm, provider):
    provider.failures, provider.usages = [429], [None]
    with pytest.raises(dspy.LMRateLimitError):
        make_lm()("a")
    make_lm()("b")
    assert recorder.flush(30)
    total = client.get("usage")["total"]
    assert (total["calls"], total["unpriced_calls"]) == (2, 1)


def test_two_evaluations_can_be_compared_and_have_a_cost_per_session(client, dspy, predict):
    client.send("prices", {"model": "gpt-4o-mini", "input": 10, "output": 0})
    devset = [dspy.Example(question=f"q{n}", n=n).with_inputs("question") for n in range(4)]
    for release, right in ((1, 4), (2, 1)):
        result = dspy.Evaluate(devset=devset, metric=lambda example, _, right=right: example.n < right)(predict)
        recorder.send_evaluation(result, release=release)
    answer = client.get("insights/releases/compare")
    [procedure] = answer["procedures"]
    assert (procedure["a"]["pass_rate"], procedure["b"]["pass_rate"]) == (100, 25)
    # One call each, of 100 tokens at $10 a million.
    assert answer["cost_b"]["cost_per_session_usd"] == 0.001
    assert len({session["case_id"] for session in client.items("sessions", limit=3)}) == 4
