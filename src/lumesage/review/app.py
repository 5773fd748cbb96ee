"""The review app: its pages and routes. Each path starts with a reviewer's token, not a cookie."""

import math
import time
from collections.abc import Awaitable, Callable
from functools import cache
from itertools import islice
from typing import Any, NamedTuple, get_args
from urllib.parse import parse_qsl, urlsplit

from jinja2 import Environment, FileSystemLoader
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from lumesage.cohort.facts.corrections import CELLS, FLAG_MARKS
from lumesage.core.content import BUILT_IN
from lumesage.core.records.labels import GRADES, Person, WhyEmpty
from lumesage.reporting.html.templates import escaping_templates
from lumesage.review.database import Reviewers
from lumesage.review.fact_cards import picture
from lumesage.review.forms import LONGEST_NOTE, Form, FormError, read_form
from lumesage.review.queues import QUEUES, ReviewQueues, ReviewTask
from lumesage.review.terms import concept_titles, direction, passages, readable_reply, terms, words

FOLDER = BUILT_IN / "review/"
_LONGEST_POST = 2**17
_LISTED_AT_ONCE = 500
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; img-src 'self'; style-src 'self'; "
    "script-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'",
    # The URL holds the reviewer's token, so it must not be sent to other sites.
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_ASSETS = {"style.css": "text/css", "keys.js": "text/javascript"}


@cache
def _templates() -> Environment:
    """The app's templates, which escape every user's or model's text."""
    templates = escaping_templates(FileSystemLoader(FOLDER))
    templates.filters |= {"direction": direction, "passages": passages, "said": readable_reply}
    templates.globals |= {
        "grades": GRADES,
        "cells": CELLS,
        "flags": list(FLAG_MARKS),
        "reasons": get_args(WhyEmpty),
        "longest_note": LONGEST_NOTE,
    }
    return templates


def render(template: str, person: Person, **context: Any) -> str:
    page = _templates().get_template(f"{template}.html")
    own = person.language
    spoken = {"say": words(own), "terms": terms(own), "concepts": concept_titles(own)}
    return page.render(context | spoken, person=person)


class _GoneError(Exception):
    """The page's case is no longer in the queue, after a new run or a settled dispute."""


class ReviewerRequest(NamedTuple):
    """A request from a known reviewer, with the parameters of its path and any posted form."""

    person: Person
    # The path of their own first page, without its last slash.
    home: str
    path: dict[str, Any]
    form: Form


def _is_from_elsewhere(request: Request) -> bool:
    """Whether another site made the browser send this, as in cross-site request forgery."""
    origin, host = request.headers.get("origin"), request.headers.get("host")
    site = request.headers.get("sec-fetch-site", "same-origin")
    return site != "same-origin" or (origin is not None and urlsplit(origin).netloc != host)


async def _form(request: Request) -> Form:
    if _is_from_elsewhere(request):
        raise HTTPException(403)
    body = b""
    async for piece in request.stream():
        if len(body := body + piece) > _LONGEST_POST:
            raise HTTPException(413)
    return dict(parse_qsl(body.decode(errors="replace"), keep_blank_values=True))


def _seconds(form: Form) -> float | None:
    """How long the reviewer had the page open."""
    try:
        seconds = time.time() - float(form.get("shown_at", ""))
    except ValueError:
        return None
    return round(seconds, 2) if math.isfinite(seconds) and seconds >= 0 else None


class _Views:
    def __init__(self, queues: ReviewQueues, people: Reviewers) -> None:
        self._queues, self._people = queues, people
        # What each verifier or signer has open, so that two are not sent to the same thing.
        self._open: dict[str, str] = {}

    def _tasks(self, request: ReviewerRequest, queue: str) -> list[ReviewTask]:
        if queue not in QUEUES or QUEUES[queue][1] not in request.person.roles:
            raise HTTPException(404)
        return self._queues.tasks(queue, request.person)

    def _place(self, request: ReviewerRequest, queue: str) -> tuple[list[ReviewTask], int]:
        tasks = self._tasks(request, queue)
        for place, task in enumerate(tasks):
            if task.key == request.path["key"]:
                return tasks, place
        raise _GoneError

    def _onward(self, request: ReviewerRequest, queue: str, tasks: list[ReviewTask]) -> Response:
        """Redirects to the next unlabelled task, if possible one that no one else has open."""
        done = self._queues.done(queue, request.person)
        taken = {key for name, key in self._open.copy().items() if name != request.person.name}
        left = list(islice((task for task in tasks if task.topic not in done), len(taken) + 1))
        task = next((task for task in left if task.key not in taken), left[0] if left else None)
        return RedirectResponse(f"{request.home}/{f'{queue}/{task.key}' if task else ''}", 303)

    def home(self, request: ReviewerRequest, problem: str | None = None) -> Response:
        progress = []
        for queue in (name for name, (_, role) in QUEUES.items() if role in request.person.roles):
            tasks, done = self._tasks(request, queue), self._queues.done(queue, request.person)
            progress.append((queue, sum(task.topic in done for task in tasks), len(tasks)))
        context = {"home": request.home, "here": "", "queues": progress, "problem": problem}
        return HTMLResponse(render("home", request.person, **context), 410 if problem else 200)

    def listing(self, request: ReviewerRequest) -> Response:
        queue = request.path["queue"]
        tasks, done = self._tasks(request, queue), self._queues.done(queue, request.person)
        first = request.path.get("first", 0)
        page = render(
            "all",
            request.person,
            home=request.home,
            here=f"{queue}/all/{first}",
            queue=queue,
            tasks=tasks[first : first + _LISTED_AT_ONCE],
            done=done,
            first=first,
            firsts=range(0, len(tasks), _LISTED_AT_ONCE),
        )
        return HTMLResponse(page)

    def start(self, request: ReviewerRequest) -> Response:
        return self._onward(
            request, request.path["queue"], self._tasks(request, request.path["queue"])
        )

    def show(self, request: ReviewerRequest, problem: str | None = None) -> Response:
        queue, person = request.path["queue"], request.person
        (tasks, place), done = self._place(request, queue), self._queues.done(queue, person)
        task = tasks[place]
        if queue != "grade":
            self._open[person.name] = task.key
        page = render(
            "grade" if queue == "adjudicate" else queue,
            person,
            home=request.home,
            here=f"{queue}/{task.key}",
            queue=queue,
            task=task,
            before=tasks[place - 1] if place else None,
            after=tasks[place + 1] if place + 1 < len(tasks) else None,
            beyond=next((t for t in tasks[place:] if t.topic.subject != task.topic.subject), None),
            progress=(sum(each.topic in done for each in tasks), len(tasks)),
            label=done.get(task.topic),
            panel=self._queues.disputes(person).get(task.topic) if queue == "adjudicate" else None,
            typed=request.form,
            problem=problem,
            now=time.time(),
        )
        return HTMLResponse(page, 422 if problem else 200)

    def save(self, request: ReviewerRequest) -> Response:
        queue = request.path["queue"]
        tasks, place = self._place(request, queue)
        try:
            value, detail = read_form(tasks[place], request.form)
        except FormError as error:
            return self.show(request, error.args[0])
        note, role = request.form.get("note", "").strip(), QUEUES[queue][1]
        topic, seconds = tasks[place].topic, _seconds(request.form)
        self._queues.database.add([request.person.label(topic, role, value, note, seconds, detail)])
        return self._onward(request, queue, tasks[place:] + tasks[:place])

    def image(self, request: ReviewerRequest) -> Response:
        tasks, place = self._place(request, "facts")
        card, number = tasks[place].shown, request.path["page"]
        if number >= len(card.pages) or request.path["view"] not in ("crop", "page"):
            raise HTTPException(404)
        box = card.location.box if number == card.own_page else None
        try:
            drawn = picture(card.pages[number], box, request.path["view"] == "crop")
        except FileNotFoundError:
            raise HTTPException(404) from None
        return Response(drawn, media_type="image/jpeg")

    def asset(self, request: ReviewerRequest) -> Response:
        if (name := request.path["name"]) not in _ASSETS:
            raise HTTPException(404)
        return Response((FOLDER / name).read_bytes(), media_type=_ASSETS[name])

    def language(self, request: ReviewerRequest) -> Response:
        self._people.set_language(request.person, "en" if request.person.language == "zh" else "zh")
        back = request.form.get("here", "")
        is_own = back.isascii() and back.replace("/", "").isalnum()
        return RedirectResponse(f"{request.home}/{back if is_own else ''}", 303)


def create_app(queues: ReviewQueues, people: Reviewers) -> Starlette:
    views = _Views(queues, people)

    def guarded(
        view: Callable[[ReviewerRequest], Response],
    ) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            token = request.path_params["token"]
            if not (person := await run_in_threadpool(people.by_token, token)):
                raise HTTPException(404)
            form = await _form(request) if request.method == "POST" else {}
            signed_in = ReviewerRequest(person, f"/{token}", request.path_params, form)
            try:
                response = await run_in_threadpool(view, signed_in)
            except _GoneError:
                response = await run_in_threadpool(views.home, signed_in, "gone")
            response.headers.update(_HEADERS)
            return response

        return endpoint

    def refuse(request: Request, error: Exception) -> Response:
        status = error.status_code if isinstance(error, HTTPException) else 500
        text = (
            "未保存，请联系研究负责人。\nNothing was saved. Tell the study's owner."
            if status not in (404, 405)
            else "请打开您自己的私人链接。\nOpen your own private link."
        )
        return Response(text, 404 if status == 405 else status, _HEADERS, "text/plain")

    routes = [
        ("GET", "", views.home),
        ("GET", "/", views.home),
        ("POST", "/language", views.language),
        ("GET", "/assets/{name}", views.asset),
        ("GET", "/{queue}", views.start),
        ("GET", "/{queue}/all", views.listing),
        ("GET", "/{queue}/all/{first:int}", views.listing),
        ("GET", "/{queue}/{key}", views.show),
        ("POST", "/{queue}/{key}", views.save),
        ("GET", "/facts/{key}/{view}-{page:int}.jpg", views.image),
    ]
    app = Starlette(
        routes=[Route(f"/{{token}}{p}", guarded(view), methods=[m]) for m, p, view in routes],
        exception_handlers={HTTPException: refuse, 500: refuse},
    )
    app.router.redirect_slashes = False
    return app
