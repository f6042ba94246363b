"""`traced_program.py TRACER...` asks a provider three times under real tracers: plainly, as a stream, and in vain."""

import contextlib
import sys
import time

from opentelemetry import trace
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor

WITH_USAGE = {"stream": True, "stream_options": {"include_usage": True}}


def ask_openai(messages, stream):
    import openai

    client = openai.OpenAI(max_retries=0)
    list(client.chat.completions.create(model="gpt-4o", messages=messages, **WITH_USAGE if stream else {}))


def ask_anthropic(messages, stream):
    import anthropic

    client = anthropic.Anthropic(max_retries=0)
    list(client.messages.create(model="claude-haiku-4-5", messages=messages, max_tokens=500, stream=stream))


def openinference():
    from openinference.instrumentation.openai import OpenAIInstrumentor

    OpenAIInstrumentor().instrument()
    return ask_openai


def openllmetry():
    from opentelemetry.instrumentation.openai import OpenAIInstrumentor

    OpenAIInstrumentor().instrument()
    return ask_openai


def openllmetry_anthropic():
    from opentelemetry.instrumentation.anthropic import AnthropicInstrumentor

    AnthropicInstrumentor().instrument()
    return ask_anthropic


def anthropic_sdk():
    return ask_anthropic


def langfuse():
    import langfuse.openai
    from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

    # Its spans also reach the global provider's exporter. Its own copy goes nowhere.
    langfuse.Langfuse(public_key="made-up", secret_key="made-up", span_exporter=InMemorySpanExporter())
    return ask_openai


def pydantic_ai():
    import openai
    from pydantic_ai import Agent
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.providers.openai import OpenAIProvider

    Agent.instrument_all()
    agent = Agent(OpenAIChatModel("gpt-4o", provider=OpenAIProvider(openai_client=openai.AsyncOpenAI(max_retries=0))))

    def ask(messages, stream):
        prompt = messages[0]["content"]
        return agent.run_stream_sync(prompt).get_output() if stream else agent.run_sync(prompt)

    return ask


def litellm():
    import litellm

    litellm.callbacks = ["otel"]

    def ask(messages, stream):
        list(litellm.completion("gpt-4o", messages, max_retries=0, **WITH_USAGE if stream else {}))
        # It writes its spans from another thread, and drops those still waiting at exit.
        time.sleep(1)

    return ask


if __name__ == "__main__":
    provider = TracerProvider()
    provider.add_span_processor(SimpleSpanProcessor(OTLPSpanExporter()))
    trace.set_tracer_provider(provider)
    *_, ask = [globals()[name]() for name in sys.argv[1:]]
    labels = {"tallymark.session_id": "ticket-7", "tallymark.attr.customer": "acme"}
    with provider.get_tracer("program").start_as_current_span("ticket", attributes=labels):
        ask([{"role": "user", "content": "a private question"}], stream=False)
        ask([{"role": "user", "content": "a private question"}], stream=True)
        with contextlib.suppress(Exception):
            ask([{"role": "user", "content": "refuse"}], stream=False)
