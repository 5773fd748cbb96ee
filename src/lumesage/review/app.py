"""The review app's routes. Every path starts with a reviewer's token, and there are no cookies."""

import math
import time
from collections.abc import Awaitable, Callable
from itertools import islice
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlsplit

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from lumesage.core.records.labels import Person
from lumesage.review.fact_cards import picture
from lumesage.review.forms import Form, FormError, read_form
from lumesage.review.pages import FOLDER, render
from lumesage.review.queues import QUEUES, Desk, Task
from lumesage.review.reviewers import People

_LONGEST_POST = 2**17
_LISTED_AT_ONCE = 500
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; img-src 'self'; style-src 'self'; "
    "script-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'",
    # The address is the secret.
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_ASSETS = {"style.css": "text/css", "keys.js": "text/javascript"}


class _GoneError(Exception):
    """The page's case is no longer in the queue, after a new run or a settled dispute."""


class Visit(NamedTuple):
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
    def __init__(self, desk: Desk, people: People) -> None:
        self._desk, self._people = desk, people
        # What each verifier or signer has open, so that two are not sent to the same thing.
        self._open: dict[str, str] = {}

    def _tasks(self, visit: Visit, queue: str) -> list[Task]:
        if queue not in QUEUES or QUEUES[queue][1] not in visit.person.roles:
            raise HTTPException(404)
        return self._desk.tasks(queue, visit.person)

    def _place(self, visit: Visit, queue: str) -> tuple[list[Task], int]:
        tasks = self._tasks(visit, queue)
        for place, task in enumerate(tasks):
            if task.key == visit.path["key"]:
                return tasks, place
        raise _GoneError

    def _onward(self, visit: Visit, queue: str, tasks: list[Task]) -> Response:
        """Redirects to the next unlabelled task, if possible one that no one else has open."""
        done = self._desk.done(queue, visit.person)
        taken = {key for name, key in self._open.copy().items() if name != visit.person.name}
        left = list(islice((task for task in tasks if task.topic not in done), len(taken) + 1))
        task = next((task for task in left if task.key not in taken), left[0] if left else None)
        return RedirectResponse(f"{visit.home}/{f'{queue}/{task.key}' if task else ''}", 303)

    def home(self, visit: Visit, problem: str | None = None) -> Response:
        queues = []
        for queue in (name for name, (_, role) in QUEUES.items() if role in visit.person.roles):
            tasks, done = self._tasks(visit, queue), self._desk.done(queue, visit.person)
            queues.append((queue, sum(task.topic in done for task in tasks), len(tasks)))
        context = {"home": visit.home, "here": "", "queues": queues, "problem": problem}
        return HTMLResponse(render("home", visit.person, **context), 410 if problem else 200)

    def listing(self, visit: Visit) -> Response:
        queue = visit.path["queue"]
        tasks, done = self._tasks(visit, queue), self._desk.done(queue, visit.person)
        first = visit.path.get("first", 0)
        page = render(
            "all",
            visit.person,
            home=visit.home,
            here=f"{queue}/all/{first}",
            queue=queue,
            tasks=tasks[first : first + _LISTED_AT_ONCE],
            done=done,
            first=first,
            firsts=range(0, len(tasks), _LISTED_AT_ONCE),
        )
        return HTMLResponse(page)

    def start(self, visit: Visit) -> Response:
        return self._onward(visit, visit.path["queue"], self._tasks(visit, visit.path["queue"]))

    def show(self, visit: Visit, problem: str | None = None) -> Response:
        queue, person = visit.path["queue"], visit.person
        (tasks, place), done = self._place(visit, queue), self._desk.done(queue, person)
        task = tasks[place]
        if queue != "grade":
            self._open[person.name] = task.key
        page = render(
            "grade" if queue == "adjudicate" else queue,
            person,
            home=visit.home,
            here=f"{queue}/{task.key}",
            queue=queue,
            task=task,
            before=tasks[place - 1] if place else None,
            after=tasks[place + 1] if place + 1 < len(tasks) else None,
            beyond=next((t for t in tasks[place:] if t.topic.subject != task.topic.subject), None),
            progress=(sum(each.topic in done for each in tasks), len(tasks)),
            label=done.get(task.topic),
            panel=self._desk.disputes(person).get(task.topic) if queue == "adjudicate" else None,
            typed=visit.form,
            problem=problem,
            now=time.time(),
        )
        return HTMLResponse(page, 422 if problem else 200)

    def save(self, visit: Visit) -> Response:
        queue = visit.path["queue"]
        tasks, place = self._place(visit, queue)
        try:
            value, detail = read_form(tasks[place], visit.form)
        except FormError as error:
            return self.show(visit, error.args[0])
        note, role = visit.form.get("note", "").strip(), QUEUES[queue][1]
        topic, seconds = tasks[place].topic, _seconds(visit.form)
        self._desk.database.add([visit.person.label(topic, role, value, note, seconds, detail)])
        return self._onward(visit, queue, tasks[place:] + tasks[:place])

    def image(self, visit: Visit) -> Response:
        tasks, place = self._place(visit, "facts")
        card, number = tasks[place].matter, visit.path["page"]
        if number >= len(card.pages) or visit.path["view"] not in ("crop", "page"):
            raise HTTPException(404)
        box = card.location.box if number == card.own_page else None
        try:
            drawn = picture(card.pages[number], box, visit.path["view"] == "crop")
        except FileNotFoundError:
            raise HTTPException(404) from None
        return Response(drawn, media_type="image/jpeg")

    def asset(self, visit: Visit) -> Response:
        if (name := visit.path["name"]) not in _ASSETS:
            raise HTTPException(404)
        return Response((FOLDER / name).read_bytes(), media_type=_ASSETS[name])

    def language(self, visit: Visit) -> Response:
        self._people.set_language(visit.person, "en" if visit.person.language == "zh" else "zh")
        back = visit.form.get("here", "")
        is_own = back.isascii() and back.replace("/", "").isalnum()
        return RedirectResponse(f"{visit.home}/{back if is_own else ''}", 303)


def create_app(desk: Desk, people: People) -> Starlette:
    views = _Views(desk, people)

    def guarded(view: Callable[[Visit], Response]) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            token = request.path_params["token"]
            if not (person := await run_in_threadpool(people.by_token, token)):
                raise HTTPException(404)
            form = await _form(request) if request.method == "POST" else {}
            visit = Visit(person, f"/{token}", request.path_params, form)
            try:
                response = await run_in_threadpool(view, visit)
            except _GoneError:
                response = await run_in_threadpool(views.home, visit, "gone")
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
