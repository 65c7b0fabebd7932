"""Sets up ten real houses through the editor's pages, as a hostess with no scripts would.

Each starts from the bar's rules, and finds fields and choices by the words that she sees.
"""

import re
from html import unescape

from games.nights.house import House
from tests.games.pages import Page

PROP = "What its holder keeps"


class Hostess:
    """Has one night's editor open, and keeps what she has typed until she presses a button."""

    def __init__(self, person, event):
        self.person, self.event, self.typed = person, event, {}
        self.page = Page(person, f"/manage/e/{event.pk}/rules/")

    def press(self, words, nth=0):
        buttons = [each for each in self.page.buttons if words in each[1]["text"]]
        self.page, self.typed = self.page.send(*buttons[nth], self.typed), {}
        return self

    def answer(self, label, value="on", prefix=""):
        """Fill in the field with this label, or tick it."""
        found = rf'<label for="id_({prefix}[a-z_]+)"> {re.escape(label)}'
        self.typed[re.search(found, self.page.text)[1]] = value
        return self

    def choose(self, label):
        """Choose the radio button with this label."""
        found = rf'name="(\w+)" value="(\w+)"[^>]*> {re.escape(label)}'
        name, value = re.search(found, self.page.text).groups()
        self.typed[name] = value
        return self

    def name_a_roll(self, name, dice):
        self.press("Add a roll")
        place = re.search(r'name="roll-(\d)-name"(?! value="[^"])', self.page.text)[1]
        self.typed |= {f"roll-{place}-name": name, f"roll-{place}-dice": dice}
        return self

    @property
    def prizes(self):
        return len(re.findall(r'name="prize-\d+-worth"', self.page.text))

    def clear_prizes(self):
        while self.prizes:
            self.press("Remove this prize")
        return self

    def add_prize(self, purpose, worth="", more=None):
        """Add a line. `more` has the answers under its More, by their labels."""
        line = f"prize-{self.press('Add a prize').prizes - 1}-"
        options = re.findall(r'<option value="([^"]+)"[^>]*> ?([^<]+?) ?<', self.page.text)
        (value,) = {value for value, label in options if unescape(label) == purpose}
        self.typed |= {f"{line}category": value, f"{line}worth": worth}
        for label, answer in (more or {}).items():
            self.answer(label, answer, line)
        return self

    def save(self):
        assert "The house rules are saved" in self.press("Use these rules for this night").page
        return House.of(self.event)


def traveling_bag(her):
    her.name_a_roll("Traveler", "222").clear_prizes().answer("Each player puts in", "6")
    her.add_prize("Most buncos", "$25").add_prize("Most wins", "$20").add_prize("Most losses", "15")
    her.add_prize("Last Traveler", "$12", {PROP: "Traveling bag"})


def kitty(her):
    her.clear_prizes().answer("Each player puts in", "4").add_prize("Last bunco", "$10")
    for count, share in (("buncos", 30), ("wins", 20), ("points", 15), ("losses", 10)):
        her.add_prize(f"Most {count}", f"{share}%")


def fuzzy_die(her):
    her.answer("One triple wipes out").name_a_roll("1-2-3", "1 2 3").clear_prizes()
    her.add_prize("Last wipeout", more={PROP: "Fuzzy die"})
    for purpose in ("First bunco", "Last bunco", "Most 1-2-3s", "As many wins as losses"):
        her.add_prize(purpose)
    for _ in range(3):
        her.add_prize("Lucky draw", more={"Only among those who won nothing else": "on"})


def head_pairs(her):
    her.answer("Numbers to roll for", "666666").answer("Pairs stay together")


def sixes(her):
    her.answer("Numbers to roll for", "666666").answer("Points for two", "5")


def on_points(her):
    her.clear_prizes().answer("Each player puts in", "5").add_prize("Most points", "50%")
    her.add_prize("Most points", "30%", {"Place": "2"}).add_prize("Fewest points", "20%")


def grab(her):
    her.answer("Points for each die that is grabbed", "2")


def box(her):
    her.answer("Rounds between changes of table", "3").name_a_roll("Box roll", "4-4-4")
    her.add_prize("Last Box roll", more={PROP: "Box"})


def white_elephant(her):
    her.answer("One triple wipes out").answer("What the latest bunco gets to hold", "Fuzzy die")
    her.clear_prizes().add_prize("Last mini", more={PROP: "White elephant"})
    her.add_prize("Last bunco").add_prize("Most wipeouts")


def timer(her):
    her.choose("Only the host, or her timer").answer("Timer, in seconds", "45")


_HOUSES = (traveling_bag, kitty, fuzzy_die, head_pairs, sixes)
_HOUSES += (on_points, grab, box, white_elephant, timer)
TEN_HOUSES = {each.__name__: each for each in _HOUSES}  # By the key of each one's example.


def set_up(person, event, key):
    """Give an event that has the bar's rules one of the ten houses, and return it as saved."""
    her = Hostess(person, event)
    TEN_HOUSES[key](her)
    return her.save()
