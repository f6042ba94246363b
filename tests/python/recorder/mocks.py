"""A made-up model provider and a stand-in for the service, both on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

TOKEN = "made-up-token"


def _answer(request):
    """In the format of whichever adapter is this DSPy version's default."""
    if "[[ ## answer ## ]]" in json.dumps(request):
        return "[[ ## answer ## ]]\nParis\n\n[[ ## completed ## ]]"
    return "<answer>Paris</answer>"


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        raw = self.rfile.read(int(self.headers["Content-Length"]))
        status, reply = self.server.answer(self.path, self.headers, raw)
        if isinstance(reply, list):
            kind = "text/event-stream"
            text = "".join(
                (f"event: {event['type']}\n" if "type" in event else "")
                + f"data: {event if isinstance(event, str) else json.dumps(event)}\n\n"
                for event in reply
            )
        else:
            kind, text = "application/json", reply if isinstance(reply, str) else json.dumps(reply)
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(text.encode())))
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *args):
        pass


class _Server(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests = []
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()


class MockService(_Server):
    def __init__(self):
        super().__init__()
        self.stored = {}
        self.outage = None
        self.loses_replies = False
        self.most_records = 10_000
        self.open = threading.Event()
        self.open.set()
        self.has_calls = threading.Event()

    def calls(self, workspace="default", kind="model-calls"):
        return list(self.stored.get(f"/v1/workspaces/{workspace}/{kind}", {}).values())

    def answer(self, path, headers, raw):
        self.open.wait()
        self.requests.append(raw)
        records = json.loads(raw)
        if self.outage:
            return self.outage
        if headers["Authorization"] != f"Bearer {TOKEN}":
            return 401, {"detail": f"{headers['Authorization']} is not valid"}
        if len(records) > self.most_records:
            return 413, {"detail": "too many records"}
        for position, record in enumerate(records, 1):
            if record.get("input_tokens", 0) > 2_000_000_000:
                detail = f"record {position}: input_tokens: too large"
                return 422, {"detail": detail, "position": position, "field": "input_tokens", "reason": "too large"}
        key = "session_id" if path.endswith("sessions") else "call_id"
        self.stored.setdefault(path, {}).update({record[key]: record for record in records})
        self.has_calls.set()
        if self.loses_replies:
            return 504, "Gateway Timeout"
        return 200, {"received": len(records), "ignored_fields": []}


class MockProvider(_Server):
    """Speaks OpenAI's chat, Anthropic's and Jev's formats. `texts`, `usages` and `failures` script the next replies."""

    def __init__(self):
        super().__init__()
        self.texts = []
        self.usages = []
        self.refuses_after = None
        self.failures = []
        self.anthropic_extras = {}
        self.repeats_input = True

    def answer(self, path, headers, raw):
        request = json.loads(raw)
        self.requests.append(request)
        if self.failures:
            return self.failures.pop(0), {"error": {"message": "made-up failure"}}
        if self.refuses_after is not None and len(self.requests) > self.refuses_after:
            return 400, {"error": {"message": "made-up refusal", "type": "invalid_request_error"}}
        if path.endswith("/embeddings"):
            data = [{"object": "embedding", "index": n, "embedding": [0.5]} for n, _ in enumerate(request["input"])]
            usage = dict.fromkeys(("prompt_tokens", "total_tokens"), 10 * len(data))
            return 200, {"object": "list", "model": request["model"], "data": data, "usage": usage}
        if path.endswith("/systemone"):
            answers = {name: {"type": "noul", "noul": 0.9} for name in request["questions"]}
            return 200, {"model": "jev-1.13.0", "answers": answers, "usage": {"input_tokens": 300, "output_tokens": 2}}
        return 200, self._anthropic(request) if path.endswith("/messages") else self._chat(request)

    def _chat(self, request):
        message = {"role": "assistant", "content": self.texts.pop(0) if self.texts else _answer(request)}
        usage = self.usages.pop(0) if self.usages else chat_usage(100, 7)
        head = {"id": "c1", "created": 1, "model": request["model"]}
        if not request.get("stream"):
            choices = [{"index": 0, "message": message, "finish_reason": "stop"}]
            return head | {"object": "chat.completion", "choices": choices} | ({"usage": usage} if usage else {})
        head["object"] = "chat.completion.chunk"
        return [
            head | {"choices": [{"index": 0, "delta": message}]},
            head | {"choices": [{"index": 0, "delta": {}, "finish_reason": "stop"}]},
            *([head | {"choices": [], "usage": usage}] if usage and request.get("stream_options") else []),
            "[DONE]",
        ]

    def _anthropic(self, request):
        usage = {
            "input_tokens": 1000,
            "cache_read_input_tokens": 6000,
            "cache_creation_input_tokens": 3000,
            "output_tokens": 100,
        } | self.anthropic_extras
        last_usage = usage if self.repeats_input else {"output_tokens": 100}
        head = {"id": "m1", "type": "message", "role": "assistant", "model": request["model"]}
        if not request.get("stream"):
            return head | {
                "content": [{"type": "text", "text": _answer(request)}],
                "stop_reason": "end_turn",
                "usage": usage,
            }
        return [
            {"type": "message_start", "message": head | {"content": [], "usage": usage | {"output_tokens": 1}}},
            {"type": "content_block_start", "index": 0, "content_block": {"type": "text", "text": ""}},
            {"type": "content_block_delta", "index": 0, "delta": {"type": "text_delta", "text": _answer(request)}},
            {"type": "content_block_stop", "index": 0},
            {"type": "message_delta", "delta": {"stop_reason": "end_turn"}, "usage": last_usage},
            {"type": "message_stop"},
        ]


def chat_usage(prompt, completion, **more):
    return {"prompt_tokens": prompt, "completion_tokens": completion, "total_tokens": prompt + completion, **more}
