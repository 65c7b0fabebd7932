from datetime import date

import pytest
from django import forms
from django.http import QueryDict

from core.ui.forms import DateField, TextField
from core.ui.stale_forms import StaleCheckMixin

OPENED = {"title": "Bunco", "seats": 12, "day": date(2027, 3, 9), "notes": "a\nb", "listed": True}
AS_POSTED = {
    "title": "Bunco",
    "seats": "12",
    "day": "2027-03-09",
    "notes": "a\r\nb",
    "listed": "on",
}
THEIRS = {"title": "Gala", "seats": 0, "day": None, "notes": "c", "listed": False}


class NightForm(StaleCheckMixin, forms.Form):
    title, seats = forms.CharField(), forms.IntegerField(label="Seats")
    day, notes = DateField(required=False), TextField()
    listed = forms.BooleanField(required=False)


def posted(stored, shown=None, **typed):
    data = QueryDict(mutable=True)
    shown = NightForm(initial=OPENED)["shown"].value() if shown is None else shown
    data.update(AS_POSTED | typed | {"shown": shown})
    return NightForm(data, initial=stored)


@pytest.mark.parametrize("name", THEIRS)
def test_a_field_that_she_left_alone_keeps_what_someone_else_saved(name):
    stored = OPENED | {name: THEIRS[name]}
    form = posted(stored)
    assert form.is_valid()
    assert form.cleaned_data == stored


def test_her_change_and_theirs_are_both_kept():
    form = posted(OPENED | {"seats": 20}, title="Gala", listed="")
    assert form.is_valid()
    assert form.cleaned_data == OPENED | {"seats": 20, "title": "Gala", "listed": False}


def test_two_changes_to_one_field_are_refused_once_with_what_she_typed_kept():
    stored = OPENED | {"seats": 20}
    form = posted(stored, seats="16", title="Gala")
    assert "someone changed “Seats” to “20”" in form.non_field_errors()[0]
    assert (form["seats"].value(), form["title"].value()) == ("16", "Gala")
    again = posted(stored, form["shown"].value(), seats="16", title="Gala")
    assert again.is_valid()
    assert again.cleaned_data["seats"] == 16


def test_the_same_change_twice_is_no_clash():
    assert posted(OPENED | {"seats": 16}, seats="16").is_valid()


def test_a_post_that_does_not_say_what_it_showed_is_taken_as_typed():
    form = posted(OPENED | {"seats": 20}, shown="")
    assert form.is_valid()
    assert form.cleaned_data["seats"] == 12
