"""Serves the page that shows a venue's kitty, and records what is spent or put in."""

from typing import Any
from uuid import uuid5

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from core.accounts.models import user_of
from core.ui.adding_forms import AddingForm
from core.ui.forms import (
    LineField,
    MoneyField,
    bind_form,
    posted_id,
    refusals_flashed,
    refusals_shown_on,
)
from core.ui.money import format_money, minor_units
from core.venues.access import staff_venue
from core.venues.models import Role, Venue
from games.prizes.kitty.book import Kitty, kitty_of
from games.prizes.kitty.entries import MAX_AMOUNT, add_entry, undo_entry
from games.prizes.models import REASON_LENGTH

LINES_TO_A_PAGE = 50


class EntryForm(AddingForm):
    """Asks for an amount and what it is for. The button says which way the money goes."""

    amount = MoneyField(label=gettext_lazy("Amount"))
    currency = forms.ChoiceField(label=gettext_lazy("Currency"), required=False)
    reason = LineField(label=gettext_lazy("What for"), max_length=REASON_LENGTH)

    def __init__(self, *, kitty: Kitty, **options: Any) -> None:
        super().__init__(**options)
        currencies, amount, field = kitty.currencies, self.fields["amount"], self.fields["currency"]
        assert isinstance(amount, MoneyField)
        assert isinstance(field, forms.ChoiceField)
        field.choices, field.initial = [(each, each) for each in currencies], currencies[0]
        posted = self.data.get("currency")
        self.paid_in = str(posted) if posted in currencies else currencies[0]
        amount.set_currency(self.paid_in, MAX_AMOUNT)
        if len(currencies) == 1:
            field.widget = forms.HiddenInput()
        else:
            amount.label, amount.widget.attrs["step"] = _("Amount"), "any"


@never_cache
@login_required
def kitty(request: HttpRequest, slug: str) -> HttpResponse:
    """Show what is in the kitty and how it got there, and add or undo one entry."""
    venue = staff_venue(request, slug, Role.MANAGER)
    if "undo" in request.POST:
        with refusals_flashed(request):
            entry = get_object_or_404(venue.kitty_entries, uid=posted_id(request, "undo"))
            undo_entry(entry, by=user_of(request))
            messages.success(request, _("Undone: %(reason)s") % {"reason": entry.reason})
        return redirect("kitty", slug)
    book = kitty_of(venue)
    form = bind_form(EntryForm, request, kitty=book)
    if form.is_valid():
        with refusals_shown_on(form):
            _save(request, venue, form)
            return redirect("kitty", slug)
    page = Paginator(book.lines, LINES_TO_A_PAGE).get_page(request.GET.get("page"))
    context = {"venue": venue, "kitty": book, "page": page, "form": form}
    return render(request, "prizes/kitty.html", context)


def _save(request: HttpRequest, venue: Venue, form: EntryForm) -> None:
    size, reason = (
        minor_units(form.cleaned_data["amount"], form.paid_in),
        form.cleaned_data["reason"],
    )
    amount = size if request.POST.get("step") == "add" else -size
    entry_id = uuid5(form.request_id, str(amount))  # The form does not know which button was used.
    entry = add_entry(
        venue, amount, reason, id=entry_id, currency=form.paid_in, by=user_of(request)
    )
    text = (
        _("Put %(amount)s into the kitty.") if amount > 0 else _("Spent %(amount)s from the kitty.")
    )
    messages.success(request, text % {"amount": format_money(size, entry)})
