"""A loopback OpenAI-compatible chat server that answers, or misbehaves, as a test tells it to.

    with FakeEndpoint() as server:
        server.handler = script(Response(status=500), "the reply after one failure")
        ...  # point a system at server.base_url
        assert len(server.requests) == 2

A handler takes the decoded request body and returns the reply's text or a whole `Response`.
Trial calls go to `trial_handler` and are kept in `trials`, so a script need not allow for them.
"""

import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

REFUSAL = '{"status": "insufficient"}'


@dataclass
class Response:
    body: str = ""
    status: int = 200
    headers: dict = field(default_factory=dict)
    hang: bool = False  # say nothing until the server is closed
    cut: bool = False  # drop the connection half way through the body
    trickle: bool = False  # send blank lines until the client gives up


def completion(text, finish_reason="stop", usage=None, **message):
    choice = {
        "index": 0,
        "message": {"role": "assistant", "content": text, **message},
        "finish_reason": finish_reason,
    }
    usage = usage or {"prompt_tokens": 11, "completion_tokens": 7}
    return Response(json.dumps({"model": "fake-1", "choices": [choice], "usage": usage}))


def stream(*deltas, finish_reason="stop"):
    """Each delta is a piece of the text, or a whole delta object."""
    pieces = [{"content": delta} if isinstance(delta, str) else delta for delta in deltas]
    chunks = [{"model": "fake-1", "choices": [{"delta": piece}]} for piece in pieces]
    if finish_reason:
        chunks.append({"choices": [{"delta": {}, "finish_reason": finish_reason}]})
        chunks.append({"choices": [], "usage": {"prompt_tokens": 11, "completion_tokens": 7}})
    events = "".join(f"data: {json.dumps(chunk)}\n\n" for chunk in chunks)
    body = f": keep-alive\n\n{events}data: [DONE]\n\n"
    return Response(body, headers={"Content-Type": "text/event-stream"})


def error(status, message="", headers=None, code=None):
    body = json.dumps({"error": {"message": message, "code": code}})
    return Response(body, status, headers or {})


def script(*replies):
    """A handler that gives the replies in turn, and the last one ever after."""
    remaining = iter(replies)
    return lambda request: next(remaining, replies[-1])


def prompt_text(request):
    """The text of a request's last message, without its images."""
    content = request["messages"][-1]["content"]
    return content if isinstance(content, str) else "".join(p.get("text", "") for p in content)


class _Exchange(BaseHTTPRequestHandler):
    def do_GET(self):
        self._send(self.server.endpoint.listing)

    def do_POST(self):
        endpoint = self.server.endpoint
        body = self.rfile.read(length := int(self.headers["Content-Length"]))
        if len(body) < length:  # the client was killed
            return
        request = json.loads(body)
        if self.path == "/api/show":
            self._send(endpoint.listing)
            return
        is_trial = "This is a trial call" in str(request["messages"][0]["content"])
        (endpoint.trials if is_trial else endpoint.requests).append(request)
        endpoint.headers.append({name.lower(): value for name, value in self.headers.items()})
        handler = endpoint.trial_handler if is_trial else endpoint.handler
        reply = handler(request) if self.path == endpoint.path else error(404, "no such path")
        self._send(completion(reply) if isinstance(reply, str) else reply)

    def _send(self, response):
        if response.hang:
            self.server.endpoint.closed.wait()
            return
        body = b"\n" * 10_000 if response.trickle else response.body.encode()
        headers = {"Content-Type": "application/json", "Content-Length": len(body)}
        with suppress(ConnectionError):  # the client may have given up
            self.send_response(response.status)
            for name, value in (headers | response.headers).items():
                self.send_header(name, str(value))
            self.end_headers()
            for _ in range(len(body) * response.trickle):
                self.wfile.write(b"\n")
                time.sleep(0.02)
            self.wfile.write(body[: len(body) // 2] if response.cut else body)

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


class FakeEndpoint:
    def __init__(self, handler=lambda request: REFUSAL, port=0):
        self.handler = handler
        self._port = port
        self.trial_handler = lambda request: "OK"
        self.path = "/v1/chat/completions"
        self.trials = []
        self.requests = []  # decoded bodies, in order of arrival
        self.headers = []  # with lower-case names
        self.listing = Response('{"data": [{"id": "fake"}]}')
        self.closed = threading.Event()

    def __enter__(self):
        self._server = _Server(("127.0.0.1", self._port), _Exchange)
        self._server.endpoint = self
        self.base_url = f"http://127.0.0.1:{self._server.server_port}/v1"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closed.set()
        self._server.shutdown()
        self._server.server_close()
