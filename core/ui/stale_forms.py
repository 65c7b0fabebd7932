"""Let a form that was open while someone else saved change only what its own user changed."""

import json
from typing import Any

from django import forms
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from core.crypto import digest

SHOWN = "shown"
LONGEST_QUOTE = 60


class StaleCheckMixin(forms.BaseForm):
    """Merges a posted form with what is stored now, which the view gives as its initial values.

    The hidden field `shown` has a hash of each value that the page opened with. A field that she
    left alone takes the current value. If she and someone else changed the same field, the form is
    refused with all that she typed, and saving it again replaces theirs.
    """

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields[SHOWN] = forms.CharField(
            widget=forms.HiddenInput, required=False, initial=self._snapshot
        )

    def full_clean(self) -> None:
        clashes = self._merge() if self.is_bound else []
        super().full_clean()
        if self.is_bound:
            self.cleaned_data.pop(SHOWN, None)
        for field in clashes:
            self.add_error(None, forms.ValidationError(_clash_in_words(field), code="stale"))

    def _merge(self) -> list[forms.BoundField]:
        """Fill in the fields that only someone else changed, and return those that both did."""
        if not (snapshot := self.data.get(self.add_prefix(SHOWN))):
            return []
        shown = dict(each.partition("=")[::2] for each in snapshot.split())
        data, clashes = self.data.copy(), []  # type: ignore[attr-defined]
        for field in self._editable():
            was, now, typed = shown.get(field.name), _stored(field), _typed(field)
            if _hash(now) == was or now == typed:
                continue
            if _hash(typed) == was:
                data.setlist(field.html_name, now)
            else:
                clashes.append(field)
        data[self.add_prefix(SHOWN)] = self._snapshot()
        self.data = data
        return clashes

    def _snapshot(self) -> str:
        hashes = {each.name: _hash(_stored(each)) for each in self._editable()}
        return " ".join(["-", *(f"{name}={each}" for name, each in hashes.items() if each)])

    def _editable(self) -> list[forms.BoundField]:
        """Return the fields that show a stored value and that she can change."""
        return [
            each
            for each in self
            if not (each.is_hidden or each.field.disabled or each.field.widget.needs_multipart_form)
        ]


def _stored(field: forms.BoundField) -> list[str]:
    """Return what a browser would post for the field's initial value."""
    widget, value = field.field.widget, field.field.prepare_value(field.initial)
    is_a_box = isinstance(widget, forms.CheckboxInput)
    return _as_texts(bool(value) if is_a_box else widget.format_value(value))


def _typed(field: forms.BoundField) -> list[str]:
    return _as_texts(field.data)


def _as_texts(value: Any) -> list[str]:
    values = value if isinstance(value, list) else ["on" if value is True else value or ""]
    return sorted(filter(None, (str(each).replace("\r\n", "\n").strip() for each in values)))


def _hash(texts: list[str]) -> str | None:
    return digest(json.dumps(texts))[:10] if texts else None


def _clash_in_words(field: forms.BoundField) -> str:
    labels = {str(value): label for value, label in getattr(field.field, "choices", ())}
    now = ", ".join(str(labels.get(each, each)) for each in _stored(field))
    if now:
        reason = _(
            "Nothing was saved, because someone changed “%(field)s” to “%(now)s” while this page "
            "was open. Save again to replace that with yours."
        )
    else:
        reason = _(
            "Nothing was saved, because someone cleared “%(field)s” while this page was open. "
            "Save again to use yours."
        )
    return reason % {"field": field.label, "now": Truncator(now).chars(LONGEST_QUOTE)}
