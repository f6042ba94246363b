"""A made-up provider on loopback that speaks OpenAI's and Anthropic's protocols. The prompt "refuse" gets a 429."""

import json
import threading
import uuid
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

OPENAI_USAGE = {
    "prompt_tokens": 2000,
    "completion_tokens": 300,
    "total_tokens": 2300,
    "prompt_tokens_details": {"cached_tokens": 1000, "audio_tokens": 0},
    "completion_tokens_details": {"reasoning_tokens": 100, "audio_tokens": 0},
}
ANTHROPIC_USAGE = {
    "input_tokens": 3000,
    "output_tokens": 200,
    "cache_read_input_tokens": 1000,
    "cache_creation_input_tokens": 400,
    "cache_creation": {"ephemeral_5m_input_tokens": 400, "ephemeral_1h_input_tokens": 0},
    "service_tier": "standard",
}
REFUSAL = {"type": "error", "error": {"type": "rate_limit_error", "message": "Slow down"}}


def chat_events(request):
    reply = {"id": f"chatcmpl-{uuid.uuid4().hex}", "created": 1, "model": "gpt-4o-2024-08-06"}
    message = {"role": "assistant", "content": "Hello"}
    if not request.get("stream"):
        choice = {"index": 0, "message": message, "finish_reason": "stop"}
        return [reply | {"object": "chat.completion", "choices": [choice], "usage": OPENAI_USAGE}]
    chunk = reply | {"object": "chat.completion.chunk"}
    events = [chunk | {"choices": [{"index": 0, "delta": message, "finish_reason": "stop"}]}]
    if request.get("stream_options", {}).get("include_usage"):
        events.append(chunk | {"choices": [], "usage": OPENAI_USAGE})
    return events


def message_events(request):
    reply = {"id": f"msg_{uuid.uuid4().hex}", "type": "message", "role": "assistant", "model": request["model"]}
    text = {"type": "text", "text": "Hello"}
    if not request.get("stream"):
        return [reply | {"content": [text], "stop_reason": "end_turn", "usage": ANTHROPIC_USAGE}]
    return [
        {"type": "message_start", "message": reply | {"content": [], "usage": ANTHROPIC_USAGE | {"output_tokens": 0}}},
        {"type": "content_block_start", "index": 0, "content_block": text | {"text": ""}},
        {"type": "content_block_delta", "index": 0, "delta": {"type": "text_delta", "text": "Hello"}},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": "end_turn"}, "usage": {"output_tokens": 200}},
        {"type": "message_stop"},
    ]


class Provider(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        if "refuse" in json.dumps(request["messages"]):
            return self.answer(429, "application/json", json.dumps(REFUSAL))
        events = message_events(request) if "/messages" in self.path else chat_events(request)
        if not request.get("stream"):
            return self.answer(200, "application/json", json.dumps(events[0]))
        lines = [("type" in each) * f"event: {each.get('type')}\n" + f"data: {json.dumps(each)}\n\n" for each in events]
        return self.answer(200, "text/event-stream", "".join(lines))

    def answer(self, status, content_type, body):
        self.send_response(status)
        self.send_header("content-type", content_type)
        self.send_header("content-length", str(len(body)))
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@contextmanager
def mock_provider():
    with ThreadingHTTPServer(("127.0.0.1", 0), Provider) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()
