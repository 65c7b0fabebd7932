"""Serve the page where staff write to an event's people."""

from typing import Any, cast
from uuid import UUID, uuid5

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from bookings.events.access import staff_event
from bookings.events.models import Event
from bookings.reservations.emails.staff_messages import audiences_of, recipients, send_message
from bookings.reservations.models import MESSAGE_LENGTH, SEATED, SUBJECT_LENGTH, Audience
from core.accounts.models import user_of
from core.mail.delivery import mail_is_set_up
from core.ui.forms import LineField, TextField, bind_form
from core.ui.links import has_public_address, new_key, shareable


class MessageForm(forms.Form):
    audience = forms.TypedChoiceField(
        label=_("To"),
        coerce=Audience,
        initial=Audience.BOOKED,
        widget=forms.RadioSelect({"class": "choices"}),
    )
    subject = LineField(label=_("Subject"), max_length=SUBJECT_LENGTH)
    body = TextField(
        label=_("Message"),
        help_text=_("The night’s time, place and link are added below it."),
        max_length=MESSAGE_LENGTH,
        rows=6,
    )
    nonce = forms.CharField(widget=forms.HiddenInput, initial=new_key, required=False)

    def __init__(self, *, event: Event, **options: Any) -> None:
        super().__init__(**options)
        cast(forms.ChoiceField, self.fields["audience"]).choices = [
            (each.value, f"{each.label} ({len(recipients(event, each))})")
            for each in audiences_of(event)
        ]


@login_required
def write(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Send a message from staff, and show the earlier ones and a text for a group chat."""
    event = staff_event(request, event_id)
    form = bind_form(MessageForm, request, event=event)
    if form.is_valid() and not recipients(event, form.cleaned_data["audience"]):
        form.add_error("audience", _("Nobody in this group can be written to."))
    if form.is_valid() and mail_is_set_up():
        data = form.cleaned_data
        message = send_message(
            event,
            uuid5(event.pk, repr(sorted(data.items()))),
            data["audience"],
            data["subject"],
            data["body"],
            by=user_of(request),
        )
        count = message.recipients
        done = ngettext(
            "It is going to %(count)s address.", "It is going to %(count)s addresses.", count
        )
        messages.success(request, done % {"count": count})
        return redirect("write", event_id)
    seated = event.bookings.filter(status__in=SEATED)
    reached = recipients(event, Audience.BOOKED)
    context = {
        "form": form,
        "event": event,
        "venue": event.venue,
        "earlier": event.messages.order_by("-created_at"),
        "missed": [
            f"{each.name} ({each.note})" if each.note else each.name
            for each in seated.order_by("name")
            if each.email not in reached
        ],
        "text": _text_for_group_chat(request, event),
    }
    return render(request, "reservations/write.html", context)


def _text_for_group_chat(request: HttpRequest, event: Event) -> str:
    """Return the night as plain text, with its link if anyone in the chat could open that."""
    link_works = has_public_address() and not event.needs_invitation
    link = shareable(request, event.get_absolute_url()) if link_works else ""
    context = {"event": event, "link": link}
    return render_to_string("reservations/for_the_chat.txt", context, request).strip()
