"""Run a real SMTP server on loopback."""

import asyncio
import email
import email.policy

from aiosmtpd.controller import Controller

from tests.running_site import free_port


class MailServer:
    def __init__(self, **options):
        self.port, self.envelopes = free_port(), []
        self.refused, self.is_stalling, self.stalled = set(), False, 0
        self.refusal, self.refusals = "550 5.1.1 No such mailbox", 0
        self.url = f"smtp://127.0.0.1:{self.port}"
        # Without a name of its own, it would look one up for every connection.
        options |= {"hostname": "127.0.0.1", "port": self.port, "server_hostname": "localhost"}
        self._controller = Controller(self, **options)

    def __enter__(self):
        self._controller.start()
        return self

    def __exit__(self, *_):
        self._controller.stop()

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address in self.refused:
            self.refusals += 1
            return self.refusal
        self.stalled += self.is_stalling
        while self.is_stalling:
            await asyncio.sleep(0.05)
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.envelopes.append(envelope)
        return "250 OK"

    def mails(self):
        return [
            email.message_from_bytes(each.content, policy=email.policy.default)
            for each in self.envelopes
        ]
