"""This tag tells templates whether mail is set up."""

from django import template

from core.mail.delivery import mail_is_set_up

register = template.Library()
register.simple_tag(mail_is_set_up)
