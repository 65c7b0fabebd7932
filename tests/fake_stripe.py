"""Run a small stateful Stripe on loopback, which keeps the rules in Stripe's docs.

It knows Checkout Sessions, refunds, fees and disputes, keys and their permissions, and idempotency
keys. It signs webhooks, has a page to pay on, and fails as `faults` tells it to.
"""

import hmac
import json
import time
from copy import deepcopy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from threading import Event, RLock, Thread
from urllib.parse import parse_qsl, urlsplit

LEAST = {"usd": 50, "eur": 50, "gbp": 30, "jpy": 50, "isk": 10_000, "kwd": 200}
SESSION_PARAMETERS = {
    *("mode", "allowed_payment_method_types", "adaptive_pricing", "line_items", "expires_at"),
    *("client_reference_id", "customer_email", "payment_intent_data", "success_url", "cancel_url"),
    "managed_payments",
}
DAY = 24 * 3600
# Before it acts: DOWN. After: LOST hangs up, SLOW outwaits the caller, BROKEN is a saved 500.
DOWN, LOST, SLOW, BROKEN = "down", "lost", "slow", "broken"
FAILED = "failed"  # A saved 500, with nothing done.
NEEDS_TO_READ = {"disputes": "disputes", "charges": "balance"}


class No(Exception):
    def __init__(self, message, code=None, status=400, type="invalid_request_error"):
        self.answer = status, {"error": {"message": message, "code": code, "type": type}}


def sign(body, secret, at=None):
    at = int(at or time.time())
    return f"t={at},v1={hmac.new(secret.encode(), f'{at}.{body}'.encode(), 'sha256').hexdigest()}"


class StripeAccount:
    def __init__(self, stripe, mode="live"):
        self.stripe, self.mode = stripe, mode
        self.sessions, self.refunds, self.answers, self.events = {}, {}, {}, []
        self.webhook_secret, self.refunds_start_as = stripe.new_id("whsec"), "succeeded"
        self.disputes, self.balance_is_empty, self.exchange_rate = {}, False, None
        self.key = self.new_key()

    def new_key(self, may=("checkout", "refunds", "disputes", "balance")):
        self.stripe.keys[key := self.stripe.new_id(f"rk_{self.mode}")] = self, may
        return key

    def session(self, id):
        if id not in self.sessions:
            raise No(f"No such checkout.session: {id}", "resource_missing", 404)
        session = self.sessions[id]
        if session["status"] == "open" and time.time() >= session["expires_at"]:
            self.expire(session)
        return session

    def open_sessions(self):
        return [each for each in map(self.session, self.sessions) if each["status"] == "open"]

    def paid_sessions(self):
        return [each for each in self.sessions.values() if each["payment_status"] == "paid"]

    def create_session(self, fields):
        for name in {name.partition("[")[0] for name in fields} - SESSION_PARAMETERS:
            raise No(f"Received unknown parameter: {name}", "parameter_unknown")
        # On a new account it is on, unless the request turns it off.
        if fields.get("managed_payments[enabled]", "").lower() != "false":
            raise No("A choice of payment methods cannot be used with Managed Payments.")
        currency = fields["line_items[0][price_data][currency]"]
        items = [name.removesuffix("[quantity]") for name in fields if name.endswith("[quantity]")]
        if len(items) > 100:
            raise No("A Checkout Session in payment mode can have at most 100 line items.")
        total = sum(
            int(fields[f"{each}[price_data][unit_amount]"]) * int(fields[f"{each}[quantity]"])
            for each in items
        )
        expires_at = int(fields["expires_at"])
        if currency not in LEAST:
            raise No(f"Invalid currency: {currency}.")
        if total < LEAST[currency]:
            raise No("The total amount is too small.", "amount_too_small")
        if total % {"isk": 100, "kwd": 10}.get(currency, 1):
            raise No("That amount cannot be charged in this currency.")
        if not 30 * 60 <= expires_at - time.time() <= DAY:
            raise No("expires_at must be from 30 minutes to 24 hours after creation.")
        id = self.stripe.new_id(f"cs_{self.mode}")
        self.sessions[id] = {
            "id": id,
            "object": "checkout.session",
            "status": "open",
            "payment_status": "unpaid",
            "payment_intent": None,
            "amount_total": total,
            "currency": currency,
            "expires_at": expires_at,
            "url": f"{self.stripe.url}/c/{id}",
            **{name: fields.get(name) for name in ("success_url", "cancel_url", "customer_email")},
            "client_reference_id": fields["client_reference_id"],
        }
        return self.sessions[id]

    def expire(self, session):
        if session["status"] != "open":
            raise No("Only a Checkout Session that is open can be expired.")
        session |= {"status": "expired", "url": None}
        return self.announce("checkout.session.expired", session)

    def pay(self, id):
        """Pay for a session, and return whether the payment card was charged."""
        with self.stripe.lock:
            if (session := self.session(id))["status"] != "open":
                return False
            intent = self.stripe.new_id("pi")
            session |= {"status": "complete", "payment_status": "paid", "payment_intent": intent}
            session["url"] = None
            return bool(self.announce("checkout.session.completed", session))

    def refunded(self, intent):
        hers = [each for each in self.refunds.values() if each["payment_intent"] == intent]
        return sum(each["amount"] for each in hers if each["status"] != "failed")

    def holds(self, session):
        return session["amount_total"] - self.refunded(session["payment_intent"])

    def refund(self, intent, amount, metadata=None):
        """Refund a payment. Called from a test, this stands for Stripe's dashboard."""
        session = next((e for e in self.paid_sessions() if e["payment_intent"] == intent), None)
        if session is None:
            raise No(f"No such payment_intent: {intent}", "resource_missing")
        if not self.holds(session):
            raise No("This charge has already been refunded.", "charge_already_refunded")
        if not 0 < amount <= self.holds(session):
            raise No("The refund is greater than what is left of the charge.")
        is_disputed = self.disputes.get(intent, {}).get("status") in ("needs_response", "lost")
        if is_disputed or self.refunds_start_as == "disputed":
            raise No("This charge has been charged back.", "charge_disputed")
        id = self.stripe.new_id("re")
        self.refunds[id] = {
            "id": id,
            "object": "refund",
            "amount": amount,
            "currency": session["currency"],
            "payment_intent": intent,
            "status": self.refunds_start_as,
            "metadata": metadata or {},
            "created": int(time.time()),
        }
        if self.balance_is_empty:
            self.refunds[id] |= {"status": "pending", "pending_reason": "insufficient_funds"}
        return self.announce("refund.created", self.refunds[id])

    def fail(self, refund, why="expired_or_canceled_card"):
        refund |= {"status": "failed", "failure_reason": why, "pending_reason": None}
        self.announce("refund.failed", refund)

    def pending_refunds(self):
        return [each for each in self.refunds.values() if each.get("pending_reason")]

    def dispute(self, intent, status="needs_response"):
        """Open a dispute over all of a payment, or decide it. That fails its pending refunds."""
        session = next(each for each in self.paid_sessions() if each["payment_intent"] == intent)
        for refund in (each for each in self.pending_refunds() if each["payment_intent"] == intent):
            self.fail(refund, "charge_for_pending_refund_disputed")
        new = {
            "id": self.stripe.new_id("du"),
            "object": "dispute",
            "payment_intent": intent,
            "amount": session["amount_total"],
            "currency": session["currency"],
            "created": int(time.time()),
            "balance_transactions": [self.balance_transaction(1500)],
        }
        self.disputes.setdefault(intent, new)["status"] = status

    def balance_transaction(self, fee):
        """Return a movement of the balance, whose fee is in the currency that is paid out."""
        rate = self.exchange_rate
        return {
            "object": "balance_transaction",
            "fee": round(fee * (rate or 1)),
            "exchange_rate": rate,
        }

    def list_charges(self, query):
        is_expanded = query.get("expand[0]") == "data.balance_transaction"
        fees = [
            self.balance_transaction(round(each["amount_total"] * 0.029) + 30)
            for each in self.paid_sessions()
            if each["payment_intent"] == query["payment_intent"]
        ]
        charge = {"id": "ch_1", "object": "charge", "paid": True}
        rows = [{**charge, "balance_transaction": e if is_expanded else "txn_1"} for e in fees]
        return {"object": "list", "url": "/v1/charges", "data": rows, "has_more": False}

    def list_disputes(self, query):
        rows = [e for e in self.disputes.values() if e["created"] >= int(query["created[gte]"])]
        return {"object": "list", "url": "/v1/disputes", "data": rows, "has_more": False}

    def list_refunds(self, query):
        for refund in self.pending_refunds():
            if time.time() > refund["created"] + 45 * DAY:
                self.fail(refund, "insufficient_funds")
        rows = [
            each
            for each in reversed(self.refunds.values())
            if query.get("payment_intent") in (None, each["payment_intent"])
            and each["created"] >= int(query.get("created[gte]", 0))
        ]
        if after := query.get("starting_after"):
            rows = rows[rows.index(self.refunds[after]) + 1 :]
        limit = min(int(query.get("limit", 10)), self.stripe.longest_page)
        page = {"object": "list", "url": "/v1/refunds"}
        return {**page, "data": rows[:limit], "has_more": len(rows) > limit}

    def announce(self, type, thing):
        event = {"id": self.stripe.new_id("evt"), "object": "event", "type": type}
        self.events.append(json.dumps({**event, "data": {"object": thing}}))
        return thing

    def act(self, method, path, fields):
        match method, path.split("/")[2:]:
            case "POST", ["checkout", "sessions"]:
                return self.create_session(fields)
            case "GET", ["checkout", "sessions", id]:
                return self.session(id)
            case "POST", ["checkout", "sessions", id, "expire"]:
                return self.expire(self.session(id))
            case "GET", ["refunds"]:
                return self.list_refunds(fields)
            case "GET", ["charges"]:
                return self.list_charges(fields)
            case "GET", ["disputes"]:
                return self.list_disputes(fields)
            case "POST", ["refunds"]:
                metadata = {k[9:-1]: v for k, v in fields.items() if k.startswith("metadata[")}
                return self.refund(fields["payment_intent"], int(fields["amount"]), metadata)
        raise No("Unrecognized request URL.", status=404)

    def act_once(self, key, path, fields, fault):
        """Carry out a request once for each idempotency key.

        A request that fails its checks is not saved. A key is forgotten after a day.
        """
        at, asked, answer = self.answers.get(key, (0, None, None))
        if time.time() - at < DAY:
            if asked != (path, fields):
                raise No("This key was used with other parameters.", type="idempotency_error")
            return answer
        answer = 200, fault != FAILED and deepcopy(self.act("POST", path, fields))
        if fault in (BROKEN, FAILED):
            answer = No("Something went wrong on our end.", status=500, type="api_error").answer
        self.answers[key] = time.time(), (path, fields), answer
        return answer


class FakeStripe:
    def __init__(self):
        self.keys, self.lock, self._ids, self._closed = {}, RLock(), count(), Event()
        self.faults, self.is_down = [], False  # Each fault is for the next POST.
        self.longest_page, self.calls, self.on_call = 100, [], lambda *call: None
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self.server.stripe, self.url = self, f"http://127.0.0.1:{self.server.server_port}"

    def __enter__(self):
        Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closed.set()
        self.server.shutdown()
        self.server.server_close()

    def new_id(self, prefix):
        return f"{prefix}_{next(self._ids):016}"

    def answer(self, method, path, fields, headers):
        """Return the answer to a request, or None to hang up."""
        self.calls.append((method, path))
        self.on_call(method, path, headers)
        with self.lock:
            fault = self.faults.pop(0) if self.faults and method == "POST" else None
            if self.is_down or fault == DOWN:
                return None
            try:
                answer = self._answer(method, path, fields, headers, fault)
            except No as no:
                answer = no.answer
        if fault == SLOW:
            self._closed.wait(30)
        return None if fault in (LOST, SLOW) else answer

    def _answer(self, method, path, fields, headers, fault):
        key = headers["Authorization"].removeprefix("Bearer ")
        if key not in self.keys:
            raise No(f"Invalid API Key provided: {key[:8]}****{key[-4:]}", status=401)
        account, may = self.keys[key]
        if method == "POST" and (resource := path.split("/")[2]) not in may:
            raise No(f"The key {key[:8]}****{key[-4:]} may not write {resource}.", status=403)
        if (needed := NEEDS_TO_READ.get(path.split("/")[2])) and needed not in may:
            raise No(f"The key {key[:8]}****{key[-4:]} may not read {needed}.", status=403)
        if method == "GET":
            return 200, deepcopy(account.act(method, path, fields))
        return account.act_once(headers["Idempotency-Key"], path, fields, fault)

    def account_with(self, session_id):
        return next(each for each, _may in self.keys.values() if session_id in each.sessions)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        stripe, url = self.server.stripe, urlsplit(self.path)
        if url.path.startswith("/c/"):
            return self._checkout(stripe.account_with(id := url.path[3:]), id)
        if not url.path.startswith("/v1/"):
            return self._send(404, "")
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        fields = dict(parse_qsl(body or url.query))
        if answer := stripe.answer(self.command, url.path, fields, self.headers):
            self._send(answer[0], json.dumps(answer[1]))
        return None

    do_POST = do_GET

    def _checkout(self, account, id):
        session = account.session(id)
        if self.command == "POST" and account.pay(id):
            return self._send(303, "", Location=session["success_url"])
        page = f"""<title>Checkout</title><meta name=viewport content="width=device-width">
            <main><a href="{session["cancel_url"]}">Back</a>
            <h1>{session["amount_total"]} {session["currency"]}: {session["status"]}</h1>
            <form method=post><button>Pay</button></form></main>"""
        return self._send(200, page, **{"Content-Type": "text/html"})

    def _send(self, status, text, **headers):
        self.send_response(status)
        for name, value in {"Content-Length": len(text.encode()), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass
