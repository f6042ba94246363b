"""The one table of what emitters call things. Of a list of names, the first that a span has wins."""

import re

from tallymark.sources.otlp.wire import Attributes, Value

# Emitters in the comments: OI is OpenInference, and GenAI stands for all that follow OpenTelemetry's conventions.

REQUESTED_MODEL = (
    "gen_ai.request.model",  # GenAI
    "llm.request.model_name",  # OI
    "ai.model.id",  # Vercel
)
MODEL = (
    "gen_ai.response.model",  # GenAI
    "llm.response.model_name",  # OI
    "llm.model_name",
    "embedding.model_name",
    "ai.response.model",  # Vercel
    "langfuse.observation.model.name",
    *REQUESTED_MODEL,
)
PROVIDER = (
    "gen_ai.provider.name",  # GenAI
    "llm.provider",  # OI
    "ai.model.provider",  # Vercel
    "gen_ai.system",  # older GenAI
    "llm.system",  # OI
    "langfuse.observation.metadata.ls_provider",
)
ADDRESS = ("gen_ai.openai.api_base", "url.full", "server.address")  # OpenLLMetry, Anthropic, GenAI
SERVICE_TIER = (
    "openai.response.service_tier",  # GenAI
    "gen_ai.openai.response.service_tier",  # older GenAI, LiteLLM, OpenLIT
    "gen_ai.response.service_tier",  # LangSmith
    "anthropic.response.service_tier",
    "service_tier",
)
REQUESTED_TIER = ("openai.request.service_tier", "gen_ai.openai.request.service_tier", "gen_ai.request.service_tier")
RESPONSE_ID = ("gen_ai.response.id", "ai.response.id")
COST = (
    "gen_ai.usage.cost",  # OpenLIT, LiteLLM
    "llm.cost.total",  # OI
    "operation.cost",  # Logfire, Pydantic AI
    "litellm.cost.total",
    "gen_ai.cost.total_cost",  # LiteLLM
)
COST_DETAILS = "langfuse.observation.cost_details"
CACHE_HIT = "litellm.cache_hit"
ERROR = ("error.type", "exception.type")
LANGFUSE_MESSAGE = "langfuse.observation.status_message"
HTTP_STATUS = ("http.response.status_code", "http.status_code", "error.code", "status_code")

OWN_SESSION, OWN_PURPOSE, OWN_ATTRIBUTE = ("tallymark.session_id",), ("tallymark.purpose",), "tallymark.attr."
SESSION = (
    "gen_ai.conversation.id",  # GenAI
    "session.id",  # OI, Langfuse, Claude Code
    "langfuse.session.id",
    "ai.telemetry.metadata.sessionId",  # Vercel
    "ai.settings.context.sessionId",
    "traceloop.association.properties.session_id",  # OpenLLMetry
    "gcp.vertex.agent.session_id",  # Google ADK
    "conversation.id",  # Pipecat
)
PURPOSE = ("ai.telemetry.functionId",)
AGENT = ("gen_ai.agent.name", "agent.name")
OPERATION = ("gen_ai.operation.name", "llm.request.type")
# Codex names the model only on the span of the turn, above those with the counts.
TURN = ("turn.id", "turn_id")

# Attributes that hold a whole object as text: a request's parameters, and the provider's reply or usage object.
PARAMETERS = (
    "llm.invocation_parameters",  # OI
    "embedding.invocation_parameters",
    "langfuse.observation.model.parameters",
    "request_data",  # Logfire
)
LANGFUSE_USAGE = "langfuse.observation.usage_details"
# Vercel's, with an object under each provider's name.
PROVIDER_METADATA = "ai.response.providerMetadata"
PROVIDER_USAGE = (
    "gen_ai.usage.raw",  # Logfire
    "metadata.usage_object",  # LiteLLM
    LANGFUSE_USAGE,
    PROVIDER_METADATA,
    "response_data",  # older Logfire
    "output.value",  # OI
)
# LiteLLM copies a reply's fields to a span of their own, as llm.PROVIDER.FIELD.
RAW_REPLY = re.compile(r"llm\.(\w+)\.usage")
RAW_SPAN = "raw_gen_ai_request"
# By default it writes each call over the program's own span. This is no unit, so a call that has it is partly priced.
OVERWRITTEN = "litellm.overwritten_calls"

# A count is an attribute below one of these prefixes, or, on a span that names a model, one that looks like it.
COUNT_PREFIXES = (
    "gen_ai.usage.",  # GenAI, OpenLLMetry, Logfire, Pydantic AI, LiteLLM, LiveKit, Pipecat, Strands, ADK, Mistral
    "llm.token_count.",  # OI
    "llm.usage.",  # older OpenLLMetry
    "ai.usage.",  # Vercel
    "anthropic.usage.",
    "codex.usage.",
    "langsmith.metadata.usage_metadata.",
    f"{LANGFUSE_USAGE}.",
)
# The ends of the names of attributes that hold an object of counts as text.
COUNT_OBJECTS = ("_details", ".usage_metadata")
LOOKS_LIKE_A_COUNT = re.compile(
    r"(?:^|[._])(?:usage|token[._]counts?)\.(.+)|([^.]*(?:[tT]okens|token_count|character_count))$"
)
# Limits, guesses, sums over a run, and a program's own labels.
NOT_A_COUNT = re.compile(
    r"max|budget|limit|remaining|estimated|established|aggregated|partial|system_instruction|count_tokens|\.request\."
    r"|\.settings\.|metadata(?!\.usage_metadata\.)(?<!usage_metadata)|^tallymark\.|\.raw$|usage\.details\.audio_tokens$",
    re.IGNORECASE,
)
# Attributes of the layouts in which no count includes another: Langfuse's and Claude Code's.
PARTS_APART = (LANGFUSE_USAGE, "cache_creation_tokens")
# Tracers that copy a provider's count without its cached or its reasoning tokens, and send no total that would show
# it. Each is matched against "SCOPE PROVIDER".
INPUT_LEAVES_OUT_CACHE = re.compile(
    r"pipecat (anthropic|aws\.bedrock)$|openlit\.instrumentation\.(anthropic|bedrock) "
    r"|opentelemetry\.instrumentation\.bedrock "
)
OUTPUT_LEAVES_OUT_REASONING = re.compile(r"openlit\.instrumentation\.google_ai_studio ")

# By attribute: the values that mean a model request, and those that mean something around or beside one.
KINDS = {
    "gen_ai.operation.name": (
        "chat text_completion completion generate_content embeddings embedding responses rerank image_generation"
        " image audio transcription speech stt tts",
        "invoke_agent create_agent invoke_workflow execute_tool agent_step execute_event_loop_cycle retrieval",
    ),
    "llm.request.type": ("chat completion embedding rerank", ""),
    "openinference.span.kind": ("llm embedding", "agent chain tool retriever guardrail evaluator"),
    "traceloop.span.kind": ("", "agent workflow task tool"),
    "langfuse.observation.type": ("generation embedding", "agent chain tool retriever guardrail evaluator"),
    "langsmith.span.kind": ("llm embedding", "chain tool retriever prompt parser"),
    "span.type": ("llm_request", "interaction tool"),  # Claude Code
    "ai.operationId": (
        "ai.generatetext.dogenerate ai.streamtext.dostream ai.generateobject.dogenerate ai.streamobject.dostream"
        " ai.embed.doembed ai.embedmany.doembed",
        "ai.generatetext ai.streamtext ai.generateobject ai.streamobject ai.embed ai.embedmany ai.toolcall",
    ),
}


def first_name(attributes: Attributes, names: tuple[str, ...]) -> str | None:
    return next((name for name in names if attributes.get(name) not in (None, "")), None)


def first(attributes: Attributes, names: tuple[str, ...]) -> Value:
    return attributes[name] if (name := first_name(attributes, names)) else None
