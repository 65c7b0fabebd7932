"""Test that a page shows content from higher packages through named slots."""

from django.template import Context, Engine


def render(page, fillers, **context):
    """Render a page's source on a site whose only other templates are these fillers."""
    loader = ("django.template.loaders.locmem.Loader", fillers)
    engine = Engine(loaders=[loader], builtins=["core.ui.templatetags.ui"])
    return engine.from_string(page).render(Context(context))


def test_fillers_come_in_order_from_the_lowest_package():
    fillers = {f"{app}/slots/menu.html": f"[{app}]" for app in ("seasons", "venues", "events")}
    assert render('<nav>{% slot "menu" %}</nav>', fillers) == "<nav>[venues][events][seasons]</nav>"


def test_a_filler_sees_the_context_of_the_page():
    fillers = {"events/slots/menu.html": "{{ name }} at {{ table }}"}
    page = '{% with table=3 %}{% slot "menu" %}{% endwith %}'
    assert render(page, fillers, name="Ana") == "Ana at 3"


def test_values_given_to_a_slot_reach_only_its_fillers():
    fillers = {"events/slots/menu.html": "{{ name }}{% firstof 'late' as note %}"}
    page = '{% slot "menu" name="Bev" %} and {{ name }}{{ note }}'
    assert render(page, fillers, name="Ana") == "Bev and Ana"


def test_values_are_escaped_once_and_markup_is_kept():
    fillers = {"events/slots/menu.html": "<b>{{ name }}</b> {{ guest }}"}
    html = render('{% slot "menu" guest=name %}', fillers, name="<Ana & Bev>")
    assert html == "<b>&lt;Ana &amp; Bev&gt;</b> &lt;Ana &amp; Bev&gt;"


def test_a_page_that_turns_escaping_off_does_so_for_its_fillers():
    fillers = {"events/slots/menu.html": "{{ name }}"}
    page = '{% autoescape off %}{% slot "menu" %}{% endautoescape %}'
    assert render(page, fillers, name="Ana & Bev") == "Ana & Bev"


def test_an_unfilled_slot_renders_nothing():
    fillers = {"events/slots/footer.html": "For another slot"}
    assert render('<nav>{% slot "menu" %}</nav>', fillers) == "<nav></nav>"
