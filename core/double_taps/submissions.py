"""Recognize a form that was just sent, and keep its answer for the repeat."""

import json
import zlib
from base64 import urlsafe_b64encode
from datetime import timedelta
from hashlib import file_digest
from typing import Any, cast

from cryptography.fernet import Fernet
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac

from core.crypto import digest
from core.double_taps.models import Submission

TOKEN = "csrfmiddlewaretoken"
KEPT_FOR = timedelta(seconds=30)
LONGEST_REQUEST = timedelta(seconds=60)


class PostedForm:
    """One form as it was posted.

    Django masks the CSRF token anew each time that it draws a page, so the token names the page.
    Only a page's latest form is kept: pay, undo and pay again are three actions.
    """

    def __init__(self, request: HttpRequest) -> None:
        # With the origin in it, no other site can have a browser collect someone else's answer.
        sender = [request.headers.get(name) for name in ("Origin", "User-Agent")]
        sent = json.dumps(
            [request.get_full_path(), sender, list(request.POST.lists()), _files(request)]
        )
        form, key = (salted_hmac(use, sent, algorithm="sha256") for use in ("form", "answer"))
        self._page, self._form = digest(request.POST[TOKEN]), form.hexdigest()
        # An answer can hold a new token or a session, so only the same form can open it.
        self._cipher = Fernet(urlsafe_b64encode(key.digest()))
        self._row = Submission.objects.filter(page=self._page, form=self._form)

    def claim(self) -> bool:
        """Return whether this request should act, because the same form was not just sent."""
        now = timezone.now()
        running = {"form": self._form, "answer": "", "expires_at": now + LONGEST_REQUEST}
        if Submission.objects.get_or_create(page=self._page, defaults=running)[1]:
            return True
        is_another = ~Q(form=self._form) | Q(expires_at__lte=now)
        return Submission.objects.filter(is_another, page=self._page).update(**running) > 0

    def keep(self, response: HttpResponse) -> None:
        cookies = [each.OutputString() for each in response.cookies.values()]
        head = json.dumps([response.status_code, dict(response.headers), cookies]).encode()
        sealed = self._cipher.encrypt(zlib.compress(head + b"\n" + response.content))
        self._row.update(answer=sealed.decode(), expires_at=timezone.now() + KEPT_FOR)

    def forget(self) -> None:
        self._row.delete()

    def kept_answer(self) -> HttpResponse | None:
        """Return the first request's answer with its cookies, or None if it has none yet."""
        if not (sealed := self._row.values_list("answer", flat=True).first()):
            return None
        head, _newline, content = zlib.decompress(self._cipher.decrypt(sealed)).partition(b"\n")
        status, headers, cookies = json.loads(head)
        if location := headers.pop("Location", None):
            response: HttpResponse = HttpResponseRedirect(location, status=status, headers=headers)
        else:
            response = HttpResponse(content, status=status, headers=headers)
        for cookie in cookies:
            response.cookies.load(cookie)
        return response


def _files(request: HttpRequest) -> list[tuple[str, str]]:
    hashes = []
    for name, uploads in request.FILES.lists():
        for upload in uploads:
            hashes.append((name, file_digest(cast(Any, upload.file), "sha256").hexdigest()))
            upload.seek(0)
    return hashes


def forget_old_submissions() -> None:
    Submission.objects.filter(expires_at__lt=timezone.now()).delete()
