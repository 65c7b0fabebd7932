"""These forms upload a sheet of results, and ask what it leaves unclear."""

from datetime import date
from typing import Any, cast

from django import forms
from django.utils.dates import MONTHS
from django.utils.translation import gettext_lazy as _

from core.sheets.limits import MAX_BYTES, MEGABYTE
from core.ui.dates import Style, long_date, long_day, long_month
from core.ui.forms import DateField, UploadField
from core.venues.models import Venue
from league.imports.dates import FIRST_YEAR, LEAP_YEAR, Order
from league.imports.layout import Column
from league.imports.nights import Answers, Results, Several
from league.leagues.models import League

LONE_FIGURES = (Column.WINS, Column.BUNCOS, Column.POINTS)
FIELDS_OF = {"since": ("month", "year")}


class SheetForm(forms.Form):
    file = UploadField(
        label=_("The club’s spreadsheet"),
        help_text=_("CSV, TSV, XLSX, XLS or ODS, of up to 5 MB and 10,000 rows."),
        error_messages={"required": _("Choose a file.")},
        megabytes=MAX_BYTES // MEGABYTE,
    )

    def __init__(self, *, league: League, **options: Any) -> None:
        super().__init__(**options)
        venues = {each.slug: each for each in league.venues().order_by("name")}
        self.fields["venue"] = forms.TypedChoiceField(
            label=_("Where these nights were played"),
            choices=[(slug, each.name) for slug, each in venues.items()],
            coerce=venues.get,
            initial=next(iter(venues), None),
        )
        if len(venues) == 1:
            self.fields["venue"].widget = forms.HiddenInput()


class AnswersForm(forms.Form):
    order = forms.ChoiceField(
        choices=Order, required=False, widget=forms.RadioSelect({"class": "choices"})
    )
    month = forms.TypedChoiceField(
        label=_("Its dates have no year. It begins in"), choices=MONTHS, coerce=int, required=False
    )
    year = forms.IntegerField(
        label=_("Of the year"), min_value=FIRST_YEAR, max_value=2099, required=False
    )
    figure = forms.ChoiceField(
        label=_("What is the number under each date or game?"),
        choices=[(each.value, each.label) for each in LONE_FIGURES],
        required=False,
        widget=forms.RadioSelect({"class": "choices"}),
    )
    day = DateField(label=_("It has no dates. When was its first night?"), required=False)
    every = forms.ChoiceField(
        label=_("And the others came"),
        choices={
            "week": _("Every week"),
            "fortnight": _("Every second week"),
            "month": _("Every month"),
            "night": _("That same night, as its games"),
        },
        required=False,
    )
    several = forms.ChoiceField(
        choices=Several, required=False, widget=forms.RadioSelect({"class": "choices"})
    )

    @property
    def answers(self) -> Answers:
        self.is_valid()
        data = self.cleaned_data
        since = date(data["year"], data.get("month") or 1, 1) if data.get("year") else None
        return Answers(
            data.get("order", ""),
            since,
            data.get("figure", ""),
            data.get("day"),
            data.get("every", ""),
            data.get("several", ""),
        )

    @property
    def given(self) -> list[tuple[str, str]]:
        """Return the answers so far as a query, for the page's other forms to keep."""
        return [(name, str(self.data[name])) for name in self.fields if self.data.get(name)]

    def questions(self, results: Results, venue: Venue) -> list[forms.BoundField]:
        """Return the fields that this sheet needs answered, worded with its own example."""
        dates, order = results.dates, cast(forms.ChoiceField, self.fields["order"])
        self["order"].label = _("What does “%(text)s” mean?") % {"text": dates.example}
        label = _("%(name)s has several rows for one night. What should be done with such rows?")
        self["several"].label = label % {"name": results.repeated}
        order.choices = [
            (each.value, _date_style(each, year)(date(year or LEAP_YEAR, month, day), venue))
            for each, (year, month, day) in dates.orders
        ]
        if dates.first_month and "month" not in self.data:
            self.data = {**dict(self.data.items()), "month": dates.first_month}
        names = [name for each in results.asks for name in FIELDS_OF.get(each, [each])]
        for name in names:
            self.fields[name].required = True
        return [self[name] for name in names]


def _date_style(order: Order, year: int | None) -> Style:
    return long_month if order is Order.MONTH_AND_YEAR else long_date if year else long_day
