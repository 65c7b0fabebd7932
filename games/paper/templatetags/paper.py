"""Provides the filters for the button that undoes the end of a night."""

from django import template

from games.paper.reopening import can_reopen, ending_mark

register = template.Library()
register.filter(can_reopen)
register.filter(ending_mark)
