"""What each convention calls the attributes that are read. The first name that a span has wins."""

from tallymark.otlp.wire import Attributes

INPUT = (
    "gen_ai.usage.input_tokens",
    "gen_ai.usage.prompt_tokens",
    "llm.token_count.prompt",
    "llm.usage.prompt_tokens",
    "ai.usage.inputTokens",
    "ai.usage.promptTokens",
    "ai.usage.tokens",
)
OUTPUT = (
    "gen_ai.usage.output_tokens",
    "gen_ai.usage.completion_tokens",
    "llm.token_count.completion",
    "llm.usage.completion_tokens",
    "ai.usage.outputTokens",
    "ai.usage.completionTokens",
)
CACHE_READ = (
    "gen_ai.usage.cache_read.input_tokens",
    "gen_ai.usage.cache_read_input_tokens",
    "gen_ai.usage.input_tokens.cached",
    "gen_ai.usage.details.cache_read_tokens",
    "llm.token_count.prompt_details.cache_read",
    "ai.usage.inputTokenDetails.cacheReadTokens",
    "ai.usage.cachedInputTokens",
)
CACHE_WRITE = (
    "gen_ai.usage.cache_creation.input_tokens",
    "gen_ai.usage.cache_write.input_tokens",
    "gen_ai.usage.cache_creation_input_tokens",
    "gen_ai.usage.cache_write_input_tokens",
    "gen_ai.usage.input_tokens.cache_write",
    "gen_ai.usage.details.cache_write_tokens",
    "llm.token_count.prompt_details.cache_write",
    "ai.usage.inputTokenDetails.cacheWriteTokens",
)
REASONING = (
    "gen_ai.usage.reasoning.output_tokens",
    "gen_ai.usage.reasoning_tokens",
    "llm.token_count.completion_details.reasoning",
    "ai.usage.reasoningTokens",
)
TOTAL = ("gen_ai.usage.total_tokens", "llm.token_count.total", "llm.usage.total_tokens", "ai.usage.totalTokens")
COST = ("gen_ai.usage.cost", "llm.cost.total")
MODEL = (
    "gen_ai.response.model",
    "llm.model_name",
    "embedding.model_name",
    "ai.response.model",
    "gen_ai.request.model",
    "ai.model.id",
)
RESPONSE_ID = ("gen_ai.response.id", "ai.response.id")
SESSION = (
    "tallymark.session_id",
    "gen_ai.conversation.id",
    "session.id",
    "ai.telemetry.metadata.sessionId",
    "traceloop.association.properties.session_id",
)
PURPOSE = ("tallymark.purpose", "ai.telemetry.functionId")
AGENT = ("gen_ai.agent.name", "agent.name")
OPERATION = ("gen_ai.operation.name", "llm.request.type")

_NOT_REQUESTS = {
    "gen_ai.operation.name": {"invoke_agent", "create_agent", "invoke_workflow", "execute_tool"},
    "openinference.span.kind": {"agent", "chain", "tool", "retriever", "guardrail", "evaluator"},
    "traceloop.span.kind": {"agent", "workflow", "task", "tool"},
    "ai.operationId": {
        "ai.generatetext",
        "ai.streamtext",
        "ai.generateobject",
        "ai.streamobject",
        "ai.embed",
        "ai.embedmany",
    },
}


def first(attributes: Attributes, names: tuple[str, ...]) -> str | int | float | None:
    for name in names:
        if name in attributes and attributes[name] != "":
            return attributes[name]
    return None


def is_model_request(attributes: Attributes) -> bool:
    """False for a span that says it is an agent, a chain or a tool, or that says nothing and names no model."""
    kinds = {name: str(attributes[name]).lower() for name in _NOT_REQUESTS if name in attributes}
    if any(kind in _NOT_REQUESTS[name] for name, kind in kinds.items()):
        return False
    return bool(kinds) or first(attributes, MODEL) is not None


def is_embedding(attributes: Attributes) -> bool:
    return str(first(attributes, (*OPERATION, "openinference.span.kind"))).lower().startswith("embedding")
