"""Forms keep what was typed, and name each problem beside its field."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast
from uuid import UUID

from django import forms
from django.contrib import messages
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.refusal import Invalid, Refused
from core.ui.text import one_line

AnyForm = TypeVar("AnyForm", bound=forms.BaseForm)


class Renderer(TemplatesSetting):
    form_template_name = "ui/form.html"
    field_template_name = "ui/field.html"


class LineField(forms.CharField):
    """Text on one line, such as a name or a title."""

    def to_python(self, value: Any) -> str:
        return one_line(super().to_python(value) or "")


class EmailField(forms.EmailField):
    default_error_messages = {
        "required": _("Enter your email address."),
        "invalid": _("This does not look like an email address. Check it for a typo."),
    }

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=254, **options)
        self.widget.attrs["autocomplete"] = "email"

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").lower()


class DateField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")


def posted_number(request: HttpRequest, name: str, low: int = 1, high: int = 10**9) -> int:
    return int(_posted(request, name, forms.IntegerField(min_value=low, max_value=high)))


def posted_id(request: HttpRequest, name: str) -> UUID:
    return cast(UUID, _posted(request, name, forms.UUIDField()))


def _posted(request: HttpRequest, name: str, field: forms.Field) -> Any:
    """A value that one of our own buttons or lists sent."""
    try:
        return field.clean(request.POST.get(name))
    except forms.ValidationError as error:
        reason = gettext("That did not go through. Reload the page and try again.")
        raise Invalid(name, reason) from error


class CountField(forms.IntegerField):
    """One cell of a grid of small numbers, which may be left empty."""

    def __init__(
        self, label: str, most: int, *, least: int = 0, initial: int | None = None
    ) -> None:
        widget = forms.TextInput(
            {"inputmode": "numeric", "aria-label": label, "autocomplete": "off"}
        )
        super().__init__(
            label=label,
            min_value=least,
            max_value=most,
            required=False,
            initial=initial,
            widget=widget,
        )


def bound(form: type[AnyForm], request: HttpRequest, **options: Any) -> AnyForm:
    """The form with what was posted, or empty for any other request."""
    return form(data=request.POST if request.method == "POST" else None, **options)


@contextmanager
def refusals_shown_on(form: forms.BaseForm, **fields: str) -> Iterator[None]:
    """Put an action's refusal beside its field. `fields` maps the action's names to the form's."""
    try:
        yield
    except Refused as refusal:
        field = fields.get(refusal.field or "", refusal.field)
        error = forms.ValidationError(refusal.reason, code=refusal.code)
        form.add_error(field if field in form.fields else None, error)


@contextmanager
def refusals_flashed(request: HttpRequest) -> Iterator[None]:
    """For a button with no form to fill in: show the refusal at the top of the next page."""
    try:
        yield
    except Refused as refusal:
        messages.error(request, refusal.reason)
