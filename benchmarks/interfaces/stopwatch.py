"""Sending timed requests to the server, while a simulated annotator goes on rating."""

import json
import random
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

import click
import psutil
import requests
from django.contrib.messages import ERROR
from django.contrib.messages.storage.cookie import CookieStorage
from django.http import HttpRequest
from django.urls import reverse

from benchmarks.interfaces.scenes import Scene
from harness.browsing import local_session
from harness.load import CSRF_TOKEN, Browser, cpu_seconds
from harness.rating_study import session_cookie
from harness.routes import all_routes, route_names
from harness.services import Lexiwright, Service
from studies.models import Member, Stage

SECONDS_BETWEEN_RATINGS = 0.1


class Rater:
    """This annotator keeps changing one rating, so that there is always a new one to give."""

    def __init__(self, server: Lexiwright, member: Member) -> None:
        self.browser = Browser(server.port, session_cookie(member))
        self.path = reverse("api-work", args=[member.study.slug, Stage.RATING])
        cards = json.loads(self.browser.request(self.path, {}))["cards"]
        card = next(
            card
            for card in cards
            if member.desks.filter(tasks=card["task"], tasks__item=None).exists()
        )
        self.task, self.turn = card["task"], card["turn"]

    def rate(self) -> float:
        """Give a new rating, and return the seconds that it took."""
        action = {"task": self.task, "turn": self.turn, "value": random.randint(1, 10) / 10}
        began = time.perf_counter()
        answer = json.loads(self.browser.request(self.path, {"actions": [action]}))
        if answer["results"] != ["saved"]:
            raise click.ClickException(f"A rating was not saved: {answer['results']}")
        self.turn += 1
        return time.perf_counter() - began

    @contextmanager
    def rating(self) -> Iterator[list[float]]:
        """Go on rating in the background, and list how long each rating took."""
        waits: list[float] = []
        errors: list[Exception] = []
        stop = threading.Event()
        self.browser.connection.close()  # The server may have dropped it while it was idle.

        def go_on() -> None:
            try:
                while not stop.wait(SECONDS_BETWEEN_RATINGS):
                    waits.append(self.rate())
            except Exception as error:
                errors.append(error)

        thread = threading.Thread(target=go_on)
        thread.start()
        try:
            yield waits
        finally:
            stop.set()
            thread.join()
        if errors:
            raise errors[0]


class Stopwatch:
    """A stopwatch times requests, and notes which routes it timed and which failed."""

    def __init__(self, server: Lexiwright, services: list[Service]) -> None:
        self.server, self.scene, self.routes = server, Scene(), all_routes()
        self.processes = [service.process.pid for service in services]
        self.rater = Rater(server, self.scene.annotators[1])
        self.session, self.cookie = local_session(), cache(session_cookie)
        self.timed: set[str] = set()
        self.faults: list[str] = []

    def send(
        self,
        name: str,
        address: str,
        statuses: tuple[int, ...],
        *,
        method: str = "",
        by: Member | None = None,
        **body: Any,
    ) -> tuple[requests.Response, float]:
        """Send a request, and give its answer and the milliseconds until its last byte."""
        route = self.routes[name]
        member = by or self.scene.visitor(route)
        cookies = [f"csrftoken={CSRF_TOKEN}", *([self.cookie(member)] if member else [])]
        headers = {"Cookie": "; ".join(cookies), "X-CSRFToken": CSRF_TOKEN}
        method, url = method or route.method, self.server.url + address
        began = time.perf_counter()
        response = self.session.request(method, url, headers=headers, allow_redirects=False, **body)
        milliseconds = round(1000 * (time.perf_counter() - began), 1)
        if refusal := _refusal(response):
            self.faults.append(f"{name} was refused: {refusal}")
        elif response.status_code not in statuses:
            said = response.text[:200] if address.startswith("/api/") else ""
            self.faults.append(f"{name} ({address}) answered {response.status_code} {said}")
        if method == route.method:
            self.timed.add(name)
        return response, milliseconds

    def cpu_ms(self) -> int:
        """Give the CPU time so far of the server, its workers and its database."""
        with suppress(psutil.NoSuchProcess):  # A spare worker may have just left.
            return round(1000 * cpu_seconds(self.processes))
        return self.cpu_ms()

    def is_idle(self) -> bool:
        """Say whether they all rest."""
        before = self.cpu_ms()
        time.sleep(0.5)
        return self.cpu_ms() - before < 50

    def untimed(self) -> list[str]:
        """List the routes that were not timed, those without a stated rule included."""
        stated = {name.partition(" ")[0] for name in self.routes}
        return sorted((self.routes.keys() - self.timed) | (route_names() - stated))


def _refusal(response: requests.Response) -> str:
    """A page that refuses redirects as one that succeeds does, but with an error to show."""
    request = HttpRequest()
    request.COOKIES = {cookie.name: cookie.value or "" for cookie in response.cookies}
    shown: Any = CookieStorage(request)
    return " ".join(str(message) for message in shown if message.level == ERROR)
