"""Provide made-up players. This needs no Django, so that scripts can use it."""

NAMES = [
    "Ana Reyes",
    "Bo Okafor",
    "Cy Lindqvist",
    "Di Patel",
    "Eve Brennan",
    "Flo Nakamura",
    "Gus Moreau",
    "Hana Kowalski",
    "Ivy Thompson",
    "Jo Castellano",
    "Kai Abernathy",
    "Lou Fitzgerald",
]


def name_of(number):
    return NAMES[number] if number < len(NAMES) else f"Player {number}"


def email_of(name):
    return name.lower().replace(" ", ".") + "@example.com"
