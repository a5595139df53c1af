"""A server on loopback that behaves as Open Trivia DB's published API says, by a movable clock."""

import json
from base64 import b64encode
from contextlib import contextmanager
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlsplit

CATEGORIES = {
    9: "General Knowledge",
    12: "Entertainment: Music",
    13: "Entertainment: Musicals & Theatres",
    17: "Science & Nature",
    18: "Science: Computers",
    22: "Geography",
}
DROP = "drop"


def item(number, category=9, kind="multiple", difficulty="easy", **instead):
    decoys = ["False"] if kind == "boolean" else [f"Decoy {letter}" for letter in "xyz"]
    return {
        "type": kind,
        "difficulty": difficulty,
        "category": CATEGORIES[category],
        "question": f'Which "café" & bar has {kind} sign {number}, in C++ <{category}>?',
        "correct_answer": "True" if kind == "boolean" else f"Café {number}",
        "incorrect_answers": decoys,
    } | instead


def _encoded(value):
    return (
        list(map(_encoded, value))
        if isinstance(value, list)
        else b64encode(value.encode()).decode()
    )


class TriviaServer:
    def __init__(self, clock):
        self.clock, self.items, self.requests = clock, [], []
        self.instead = {}
        """By a request's number: DROP, or a status, a body and headers."""
        self.too_soon = 0
        self._sessions, self._last = {}, None

    def answer(self, path, query):
        self.requests.append((path, query))
        now, last = self.clock.now(), self._last
        self._last = now
        if last and now - last < timedelta(seconds=5):
            self.too_soon += 1
            return 429, {"response_code": 5, "results": []}, {}
        if (instead := self.instead.get(len(self.requests))) not in (None, DROP):
            return instead
        usual = {"/api.php": self._questions, "/api_token.php": self._token}
        body = usual.get(path, self._categories)(query)
        return instead or (200, body, {})

    def _categories(self, query):
        return {"trivia_categories": [{"id": n, "name": name} for n, name in CATEGORIES.items()]}

    def _token(self, query):
        token = query["token"] if query["command"] == "reset" else f"t{len(self.requests)}"
        self._sessions[token] = self.clock.now(), []
        return {"response_code": 0, "token": token}

    def _questions(self, query):
        used_at, had = self._sessions.get(query["token"], (None, []))
        if not used_at or self.clock.now() - used_at > timedelta(hours=6):
            return {"response_code": 3, "results": []}
        amount = int(query["amount"])
        if not 1 <= amount <= 50 or query["encode"] != "base64":
            return {"response_code": 2, "results": []}
        wanted = {key: query[key] for key in ("type", "difficulty") if key in query}
        wanted |= {"category": CATEGORIES[int(query["category"])]} if "category" in query else {}
        matching = [each for each in self.items if wanted.items() <= each.items()]
        given = [each for each in matching if each not in had][:amount]
        if len(given) < amount:
            return {"response_code": 1 if len(matching) < amount else 4, "results": []}
        self._sessions[query["token"]] = self.clock.now(), had + given
        results = [{key: _encoded(value) for key, value in each.items()} for each in given]
        return {"response_code": 0, "results": results}

    @contextmanager
    def serving(self):
        with HTTPServer(("127.0.0.1", 0), _Handler) as http:
            http.trivia, self.url = self, f"http://127.0.0.1:{http.server_port}"
            Thread(target=http.serve_forever, args=(0.01,)).start()
            try:
                yield self
            finally:
                http.shutdown()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        answer = self.server.trivia.answer(url.path, dict(parse_qsl(url.query)))
        status, body, headers = (200, b"{", {"Content-Length": 999}) if answer == DROP else answer
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    def log_message(self, *args):
        pass
