"""Test that templates obey the import contracts, which import-linter cannot see them break."""

import re
import tomllib

from django.template.backends.django import get_installed_libraries

from tests.template_lines import ROOT, faults, template_files

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
CONTRACTS = PROJECT["tool"]["importlinter"]["contracts"]
LOADS = re.compile(r"{% load (?:.* from )?(.*?) %}")
NAMES_A_TEMPLATE = re.compile(r"""{% (?:include|extends) ["']([^"']+)""")
COMPONENT = re.compile(r"<c-(?!vars|slot)([\w.-]+)")
SLOT = re.compile(r"""{% slot ["'](\w+)""")


def app_and_name(path):
    app, _folder, name = path.relative_to(ROOT).as_posix().partition("/templates/")
    return app.replace("/", "."), name


def may_use(user, used):
    """Return whether the contracts let one app import another."""
    for contract in (each for each in CONTRACTS if each["type"] == "layers"):
        prefix = "".join(f"{each}." for each in contract.get("containers", []))
        rank = {
            prefix + name: (at, name)
            for at, layer in enumerate(contract["layers"])
            for name in re.findall(r"\w+", layer)
        }
        one, other = (
            next((rank[layer] for layer in rank if f"{app}.".startswith(f"{layer}.")), None)
            for app in (user, used)
        )
        if one and other and one != other:
            return one[0] < other[0]
    return True


def apps_used_by(text, owners):
    libraries = get_installed_libraries()
    components = (re.sub("-", "_", each).replace(".", "/") for each in COMPONENT.findall(text))
    templates = [*NAMES_A_TEMPLATE.findall(text), *(f"cotton/{each}.html" for each in components)]
    loaded = (libraries.get(name, "") for each in LOADS.findall(text) for name in each.split())
    ours = {owners[each] for each in templates if not each.startswith("django/")}
    return ours | {each.partition(".templatetags")[0] for each in loaded}


def test_no_template_uses_a_tag_or_template_of_a_higher_app():
    owners = {name: app for app, name in map(app_and_name, template_files())}
    upward = [
        (name, used)
        for path in template_files()
        for app, name in [app_and_name(path)]
        for used in apps_used_by(path.read_text(), owners)
        if not may_use(app, used)
    ]
    assert len(owners) > 250
    assert upward == []


def test_what_counts_as_upward():
    owners = {"nights/need.html": "games.nights", "cotton/prizes/a_row.html": "games.prizes"}
    text = '{% load seasons %}{% include "nights/need.html" %}<c-prizes.a-row />'
    used = apps_used_by(text, owners)
    assert used == {"league.seasons", "games.nights", "games.prizes"}
    assert [each for each in used if may_use("games.nights", each)] == ["games.nights"]
    assert may_use("games.nights", "core.ui")
    assert not may_use("bookings.payments", "bookings.rosters")  # They are side by side.


def test_every_slot_is_filled_and_every_filler_has_its_slot():
    slots = {name for path in template_files() for name in SLOT.findall(path.read_text())}
    fillers = [path for path in template_files() if path.parent.name == "slots"]
    assert slots == {each.stem for each in fillers} != set()
    for app, name in map(app_and_name, fillers):
        assert name.startswith(f"{app.rpartition('.')[2]}/slots/"), name


def test_what_the_length_check_refuses():
    short = dict.fromkeys(range(200), 100)
    assert faults({**short, "a": 150}) == []
    assert faults({**short, "a": 201}) == ["a: 201 > 200"]
    assert len(faults({**short, "a": 121, "b": 121, "c": 121})) == 3
