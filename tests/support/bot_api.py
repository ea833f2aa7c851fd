"""A Bot API server on loopback that enforces Telegram's limits and injects faults."""

import itertools
import json
import re
import threading
import time
from collections import Counter, defaultdict, deque
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

TOKEN = "123456:loopback-SECRET_token"
USERNAME = "BalcaoTestBot"
WAIT_SECONDS = 60
_TEXT_PARAMETERS = {"text", "title", "address", "action", "url", "secret_token"}


class Refusal(Exception):
    """An error response. With status 0 the connection is closed without one."""

    def __init__(self, status, description="", **parameters):
        self.status, self.description, self.parameters = status, description, parameters


def too_many_requests(seconds):
    return Refusal(429, f"Too Many Requests: retry after {seconds}", retry_after=seconds)


def require(condition, description):
    if not condition:
        raise Refusal(400, f"Bad Request: {description}")


class BotApi:
    def __init__(self):
        self.changed = threading.Condition()
        self.pending = deque()  # Updates that the bot has not acknowledged.
        self.sent = defaultdict(list)  # Each chat's messages and venues, as parameters.
        self.calls = Counter()
        self.hints = []  # Chat actions and answers to presses.
        self.violations = []  # Calls that broke a limit.
        self.commands, self.webhook = [], None
        self.update_ids = itertools.count(1000)
        self.before = lambda method, parameters: None  # May block, or raise a Refusal.
        self.on_sent = lambda chat, message: None
        self._faults, self._quiet_until, self._poller, self._closed = [], {}, None, False
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.api = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        with self.changed:
            self._closed = True
            self.changed.notify_all()
        self._server.shutdown()
        self._server.server_close()

    def push(self, *updates):
        """Queue updates as one batch, numbering those that have no id."""
        with self.changed:
            numbered = [{"update_id": next(self.update_ids)} | update for update in updates]
            self.pending.extend(numbered)
            self.changed.notify_all()
        return numbered

    def fail(self, method, *refusals):
        """Answer the next calls of a method with these errors."""
        with self.changed:
            self._faults += [(method, refusal) for refusal in refusals]

    def wait_for(self, condition, seconds=WAIT_SECONDS):
        with self.changed:
            result = self.changed.wait_for(condition, seconds)
        assert result, "the bot did not do what was awaited"
        return result

    def call(self, method, parameters):
        try:
            self.before(method, parameters)
            with self.changed:
                self._raise_planned_fault(method)
                if not (handler := getattr(self, f"_{method}", None)):
                    raise Refusal(404, "Not Found")
                try:
                    return handler(**parameters)
                except Refusal as refusal:
                    self.violations += [refusal.description] if refusal.status != 409 else []
                    raise
        except Refusal as refusal:
            if method in ("sendMessage", "sendVenue") and "retry_after" in refusal.parameters:
                until = time.monotonic() + refusal.parameters["retry_after"]
                self._quiet_until[parameters["chat_id"]] = until
            raise
        finally:
            with self.changed:
                self.calls[method] += 1
                self.changed.notify_all()

    def _raise_planned_fault(self, method):
        for fault in self._faults:
            if fault[0] == method:
                self._faults.remove(fault)
                raise fault[1]

    def _getMe(self):
        return {"id": 123456, "is_bot": True, "first_name": "Balcão", "username": USERNAME}

    def _setMyCommands(self, commands):
        for entry in commands:
            require(re.fullmatch("[a-z0-9_]{1,32}", entry["command"]), "BOT_COMMAND_INVALID")
            require(1 <= len(entry["description"]) <= 256, "BOT_COMMAND_DESCRIPTION_INVALID")
        self.commands = commands
        return True

    def _setWebhook(self, url, secret_token, allowed_updates):
        require(re.fullmatch("[A-Za-z0-9_-]{1,256}", secret_token), "secret token is invalid")
        self.webhook = {"url": url, "secret": secret_token, "allowed": allowed_updates}
        return True

    def _deleteWebhook(self):
        self.webhook = None
        return True

    def _getUpdates(self, timeout=0, offset=None, allowed_updates=None):
        if self.webhook:
            raise Refusal(409, "Conflict: can't use getUpdates method while webhook is active")
        while offset is not None and self.pending and self.pending[0]["update_id"] < offset:
            self.pending.popleft()
        self._poller = me = object()
        self.changed.notify_all()
        self.changed.wait_for(
            lambda: self.pending or self._poller is not me or self._closed, timeout
        )
        if self._poller is not me:
            raise Refusal(409, "Conflict: terminated by other getUpdates request")
        self._poller = None
        return list(itertools.islice(self.pending, 100))

    def end_long_poll(self):
        """Make the bot's next poll return empty at once, as when its timeout has passed."""
        with self.changed:
            self._closed = True
            self.changed.notify_all()
            polls = self.calls["getUpdates"]
            self.changed.wait_for(lambda: self.calls["getUpdates"] > polls, WAIT_SECONDS)
            self._closed = False

    def _sendMessage(self, chat_id, text, **options):
        require(text.strip(), "message text is empty")
        require(len(text.encode("utf-16-le")) <= 2 * 4096, "message is too long")
        require(not {"parse_mode", "entities"} & set(options), "can't parse entities")
        for button in buttons(options):
            require(button["text"].strip(), "text buttons are unallowed in the inline keyboard")
            require(1 <= len(button["callback_data"].encode()) <= 64, "BUTTON_DATA_INVALID")
        return self._deliver(chat_id, {"text": text} | options)

    def _sendVenue(self, chat_id, **venue):
        require(venue["title"] and venue["address"], "VENUE_INVALID")
        require(abs(venue["latitude"]) <= 90 and abs(venue["longitude"]) <= 180, "wrong location")
        return self._deliver(chat_id, venue)

    def _deliver(self, chat_id, message):
        if time.monotonic() < self._quiet_until.get(chat_id, 0):
            raise too_many_requests(1)
        self.sent[chat_id].append(message)
        self.on_sent(chat_id, message)
        chat = {"id": chat_id, "type": "private" if chat_id > 0 else "supergroup"}
        return {"message_id": len(self.sent[chat_id]), "date": int(time.time()), "chat": chat}

    def _sendChatAction(self, **hint):
        self.hints.append(hint)
        return True

    _answerCallbackQuery = _sendChatAction


def buttons(message):
    return [
        key for row in message.get("reply_markup", {}).get("inline_keyboard", []) for key in row
    ]


class _Server(ThreadingHTTPServer):
    request_queue_size = 256
    block_on_close = False


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    wbufsize = -1

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def finish(self):
        with suppress(ConnectionError):
            super().finish()

    def do_POST(self):
        size = int(self.headers.get("Content-Length", 0))
        form = self.rfile.read(size)
        if len(form) < size:
            raise ConnectionAbortedError
        parameters = {
            name: value if name in _TEXT_PARAMETERS else json.loads(value)
            for name, value in parse_qsl(form.decode(), keep_blank_values=True)
        }
        prefix, _, method = self.path.rpartition("/")
        try:
            if prefix != f"/bot{TOKEN}":
                raise Refusal(401, "Unauthorized")
            result = self.server.api.call(method, parameters)
            self._respond(200, json.dumps({"ok": True, "result": result}))
        except Refusal as refusal:
            self._refuse(refusal)

    def _refuse(self, refusal):
        if refusal.status == 0:
            self.close_connection = True
        elif not refusal.description:  # A proxy's error page.
            self._respond(refusal.status, f"<h1>Cannot reach {self.path}</h1>")
        else:
            error = {"ok": False, "error_code": refusal.status, "description": refusal.description}
            self._respond(refusal.status, json.dumps(error | {"parameters": refusal.parameters}))

    def _respond(self, status, text):
        body = text.encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
