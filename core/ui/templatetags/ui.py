"""Every template has these tags and filters, without loading them."""

import html
import json
from functools import cache, lru_cache

import nh3
from django import template
from django.template import RequestContext
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from lucide.templatetags.lucide import lucide
from markdown_it import MarkdownIt

from core.ui import dates, links, slots
from core.ui.decor import drawing_of
from core.ui.money import format_money
from core.ui.qr import qr_svg
from core.ui.static_files import build_mark
from core.ui.text import one_line

register = template.Library()
register.filter("money", format_money)
register.filter(dates.near_day)
for name, style in dates.STYLES.items():
    register.filter(name, style)
register.filter(links.reaches_phones)
register.simple_tag(build_mark)
register.simple_tag(links.has_public_address)
register.simple_tag(links.new_key)
register.simple_tag(slots.slot, takes_context=True)

# Every die has all seven pips. `dice.css` shows those of its face, so a script can change it.
PIPS = [(7, 7), (17, 7), (7, 12), (12, 12), (17, 12), (7, 17), (17, 17)]
DIE = "".join(f'<circle cx="{x}" cy="{y}" r="2.1"/>' for x, y in PIPS)
MARKDOWN = MarkdownIt("commonmark", {"html": False, "breaks": True}).disable("image")


@register.simple_tag
def die(face: object, css_class: str = "") -> SafeString:
    """Draw one die that shows this face."""
    return format_html(
        '<svg class="die {}" data-face="{}" viewBox="0 0 24 24" aria-hidden="true">'
        '<rect x=".6" y=".6" width="22.8" height="22.8" rx="5"/>{}</svg>',
        css_class,
        face,
        mark_safe(DIE),
    )


@register.simple_tag
def dice(faces: str, css_class: str = "") -> SafeString:
    """Draw a row of dice from faces such as "2 3 5"."""
    each = format_html_join("", "{}", ((die(face),) for face in faces.split()))
    return format_html('<span class="dice {}">{}</span>', css_class, each)


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return mark_safe(lucide(name, size=24, **{"class": "icon", "aria-hidden": "true"}))


@register.simple_tag(takes_context=True)
def shareable(context: RequestContext, path: str) -> str:
    return links.shareable(context.request, path)


@register.inclusion_tag("ui/link_row.html")
def link_row(picture: str, label: str, route: str, *args: object, hint: str = "") -> dict[str, str]:
    """Render one line of a menu, for a `<ul class="rows">`."""
    return {"href": reverse(route, args=args), "picture": picture, "label": label, "hint": hint}


@register.simple_tag
def qr_code(url: str) -> SafeString:
    return format_html('<span class="qr" aria-hidden="true">{}</span>', mark_safe(qr_svg(url)))


@register.filter
def json_ld(data: dict[str, object]) -> SafeString:
    """Render data as a JSON-LD script, for search engines."""
    text = json.dumps(data).replace("<", "\\u003c")  # So that no text can end the script.
    return format_html('<script type="application/ld+json">{}</script>', mark_safe(text))


@register.filter
@lru_cache(maxsize=200)
def markdown(text: str) -> SafeString:
    """Render Markdown as sanitized HTML."""
    return mark_safe(nh3.clean(MARKDOWN.render(text), link_rel="nofollow noopener noreferrer"))


@register.filter
@lru_cache(maxsize=200)
def unmarked(text: str) -> str:
    """Turn Markdown into one line of plain text."""
    return one_line(html.unescape(nh3.clean(MARKDOWN.render(text), tags=set())))


@register.simple_tag
def decor(name: str = "") -> SafeString:
    """Render a theme's drawing. With no theme, it is dice and balloons."""
    return format_html('<img class="decor" src="{}" alt="">', static(drawing_of(name)))


@register.filter
def as_typed(link: str) -> str:
    """Return a link as people type it, without "https://" or a last slash."""
    return link.partition("://")[2].rstrip("/")
