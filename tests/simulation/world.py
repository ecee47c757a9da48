"""One season's people, clock and model, and the only ways in which it calls the product."""

import json
from collections import Counter
from datetime import datetime, timedelta
from random import Random
from typing import NamedTuple

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import RequestFactory
from django.urls import resolve
from django.utils import timezone

from tests.simulation.audit import Auditor, everything_stored, require
from tests.simulation.failures import KINDS, REFUSED, Failure
from tests.simulation.model.cards import Cards
from tests.simulation.model.league import Ladder
from tests.simulation.model.matches import Report
from tests.simulation.outside.letters import Post
from tests.support.people import API, PASSWORD

PLAYERS = ("ada", "bo", "cy", "di", "ed", "flo", "gus")
ORGANISER, PLAYING_ORGANISER = "olive", "ada"
FAILURE_RATE, REPEAT_RATE = 0.12, 0.06
AN_OPERATION = timedelta(seconds=20)


class Answer(NamedTuple):
    refusal: str | None
    data: dict


class World:
    def __init__(self, seed, clock, tell, receivers):
        self.rng, self.clock, self.tell = Random(seed), clock, tell
        self.operations, self.tally, self.history = 0, Counter(), []
        self.cards, self.matches = Cards(self.happened, timezone.now), {}
        self.leagues, self.nights, self.played, self.offers, self.imports = {}, {}, {}, {}, {}
        self.ladder, self.events, self.resets = Ladder(), [], []
        self.tokens, self.visit, self.printed = {}, None, None
        self.club, self.reminders, self.swept_at = None, set(), self.now
        letters, self.hook_receiver = receivers
        self.post, self.feeds, self.hooks = Post(letters, self.happened), {}, {}
        self.auditor = Auditor(self.cards, self.matches, self.post.closed)

    @property
    def now(self):
        return timezone.now()

    def until(self, stamp):
        return datetime.fromisoformat(stamp) - self.now

    def chance(self, probability):
        return self.rng.random() < probability

    def happened(self, kind, outcome):
        self.tally[kind, outcome] += 1
        self.history.append((kind, outcome))

    def sign_up(self, name):
        answer = self._send(name, "POST", "accounts/", {"username": name, "password": PASSWORD}, {})
        self.expect(answer)
        self.tokens[name] = answer.data["token"]
        self.happened("sign up", "ok")

    def read(self, person, path):
        answer = self._send(person, "GET", path, None, {})
        require(not answer.refusal, f"GET {path} was refused: {answer.data}")
        self.happened("read", "ok")
        return answer.data

    def look(self, person, path):
        """As an open page does by itself: it is no operation, and takes no time."""
        answer = self._call(person, "GET", path, None, {})
        require(not answer.refusal, f"GET {path} was refused: {answer.data}")
        return answer.data

    def preview(self, kind, person, path, body=None):
        """It must leave every row of every table as it was."""
        headers = {"Idempotency-Key": str(self.operations)} if self.chance(0.3) else {}
        before = everything_stored()
        answer = self._send(person, "POST", path, body, headers)
        after = everything_stored()
        require(after == before, f"A preview has written {list(after - before)} in place of {list(before - after)}.")
        self.happened("preview", kind)
        return answer

    def ask(self, kind, person, path, body=None, *, method="POST", needs_key=True):
        """Make a request until it is answered, and sometimes once more. It must take effect once.

        Unless it `needs_key`, the request is safe to repeat by its nature, and mostly goes without one.
        """
        fails, repeats, answer = self.chance(FAILURE_RATE), self.chance(REPEAT_RATE), None
        keyed = (fails or repeats) and (needs_key or self.chance(0.3))
        headers = {"Idempotency-Key": str(self.operations)} if keyed else {}
        if fails:
            failure = Failure(self._rarest("failure in a request"), spared=0)
            with failure.armed():
                answer = self._send(person, method, path, body, headers)
            if failure.struck:
                require(answer is None or answer.refusal == "unavailable", f"A commit failed, and it said {answer}.")
                self.happened("failure in a request", failure.kind)
                answer = None
                if failure.kind == REFUSED:
                    self.check()
        answer = answer or self._send(person, method, path, body, headers)
        if not answer.refusal and repeats:
            again = self._send(person, method, path, body, headers)
            require(again == answer if headers else not again.refusal, f"It said {answer}, and to a repeat {again}.")
            self.happened("repeat", "with a key" if headers else "without a key")
        self.happened(kind, answer.refusal or "ok")
        return answer

    def ask_once(self, kind, person, path, body=None, *, method="POST"):
        """For a request whose repeat would rightly be refused, and that takes no key."""
        answer = self._send(person, method, path, body, {})
        self.happened(kind, answer.refusal or "ok")
        return answer

    def work(self, kind, job, *, may_fail):
        """Run a worker's job, and return whether it finished."""
        self._begin(kind)
        self.happened(kind, "ok")
        if not (may_fail and self.chance(2 * FAILURE_RATE)):
            job()
            return True
        failure = Failure(self._rarest("failure in a worker"), spared=self.rng.choice((0, 0, 0, 1, 1, 2, 3, 4, 5)))
        with failure.armed():
            job()
        if failure.struck:
            self.happened("failure in a worker", failure.kind)
        return not failure.struck

    def expect(self, answer, refusal=None):
        require(answer.refusal == refusal, f"The model expects {refusal or 'success'}, and the answer is {answer}.")

    def check(self, states=None, *, sent=None):
        """`states` says what some matches may have become. `sent` is the sender and account of a new report."""
        now, states = self.now, states or {}
        states_of = states if callable(states) else lambda match: states.get(match.id) or {match.state}
        self.auditor.check(now, states_of, sent and (lambda id_: Report(id_, *sent[:2], now, *sent[2:])))

    def _rarest(self, place):
        return min(KINDS, key=lambda kind: self.tally[place, kind])

    def _begin(self, what):
        self.operations += 1
        self.clock.shift(AN_OPERATION)
        self.tell(f"{self.operations}. {what}")

    def _send(self, person, method, path, body, headers):
        self._begin(f"{person}: {method} {path} {body or ''}")
        answer = self._call(person, method, path, body, headers)
        self.tell(f"   {answer.refusal or 'ok'} {str(answer.data)[:300]}")
        return answer

    def _call(self, person, method, path, body, headers):
        """Straight to the route's view: middleware decides nothing here, and would only slow it."""
        if person in self.tokens:
            headers = {**headers, "Authorization": f"Bearer {self.tokens[person]}"}
        if body and "file" in body:
            form = {**body, "file": SimpleUploadedFile("cards.csv", body["file"].encode())}
            request = RequestFactory().post(API + path, form, headers=headers)
        else:
            content = json.dumps(body) if body else ""
            request = RequestFactory().generic(method, API + path, content, "application/json", headers=headers)
        route = resolve(request.path)
        response = route.func(request, **route.kwargs)
        data = json.loads(response.content) if response.content else {}
        return Answer(data["code"] if response.status_code >= 400 else None, data)
