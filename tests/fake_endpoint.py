"""A loopback OpenAI-compatible chat server that answers, or misbehaves, as a test tells it to.

    with FakeEndpoint() as server:
        server.handler = script(Response(status=500), "the reply after one failure")
        ...  # point a system at server.base_url
        assert len(server.requests) == 2

A handler takes the decoded request body and returns the reply's text or a whole `Response`.
"""

import json
import threading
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


def completion(text, finish_reason="stop", **message):
    choice = {
        "index": 0,
        "message": {"role": "assistant", "content": text, **message},
        "finish_reason": finish_reason,
    }
    usage = {"prompt_tokens": 11, "completion_tokens": 7}
    return Response(json.dumps({"model": "fake-1", "choices": [choice], "usage": usage}))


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
    def do_POST(self):
        endpoint = self.server.endpoint
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        endpoint.requests.append(request)
        endpoint.headers.append({name.lower(): value for name, value in self.headers.items()})
        known = self.path == "/v1/chat/completions"
        reply = endpoint.handler(request) if known else error(404, "no such path")
        response = completion(reply) if isinstance(reply, str) else reply
        if response.hang:
            endpoint.closed.wait()
            return
        body = response.body.encode()
        headers = {"Content-Type": "application/json", "Content-Length": len(body)}
        with suppress(ConnectionError):  # the client may have given up
            self.send_response(response.status)
            for name, value in (headers | response.headers).items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body[: len(body) // 2] if response.cut else body)

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


class FakeEndpoint:
    def __init__(self, handler=lambda request: REFUSAL):
        self.handler = handler
        self.requests = []  # decoded bodies, in order of arrival
        self.headers = []  # with lower-case names
        self.closed = threading.Event()

    def __enter__(self):
        self._server = _Server(("127.0.0.1", 0), _Exchange)
        self._server.endpoint = self
        self.base_url = f"http://127.0.0.1:{self._server.server_port}/v1"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closed.set()
        self._server.shutdown()
        self._server.server_close()
