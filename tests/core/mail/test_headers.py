"""Test the headers that mail providers are particular about."""

import pytest

from core.mail.composing import compose

pytestmark = pytest.mark.django_db


def header_lines(**more):
    mail = compose("a@example.com", "Hi", "venues/mail/note", {"text": "Hi"}, **more)
    return mail.message().as_bytes(linesep="\r\n").decode().partition("\r\n\r\n")[0].split("\r\n")


@pytest.mark.parametrize(("scheme", "is_one_click"), [("https", True), ("http", False)])
def test_a_long_unsubscribe_link_is_not_folded_and_one_click_needs_https(scheme, is_one_click):
    link = f"{scheme}://bunco.example.com/unsubscribe/{'k' * 200}/"
    lines = header_lines(unsubscribe=link)
    assert f"List-Unsubscribe: <{link}>" in lines
    assert ("List-Unsubscribe-Post: List-Unsubscribe=One-Click" in lines) == is_one_click


def test_a_senders_name_has_no_at_sign():
    (line,) = [each for each in header_lines(sender="Bunco @ Joe") if each.startswith("From:")]
    assert line.startswith("From: Bunco at Joe <")
