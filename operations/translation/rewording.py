"""Say how texts have been reworded, so that what was translated for the old words is kept."""

import re

# Wherever these stood in a text, the second now does.
SPELLINGS = [
    (r"(?<!%\()\b([Cc])ancelled\b", r"\1anceled"),
    (r"\b([Cc])olour", r"\1olor"),
    (r"\bPyjamas\b", "Pajamas"),
    (r"\brota\b", "schedule"),
    (r"\bUntick\b", "Uncheck"),
    (r"\bTick\b", "Check"),
    (r"\bticked\b", "checked"),
]
# These whole texts are now in plainer words, and mean what they did.
TEXTS = {
    "Rota": "Hostess schedule",
    "Figures": "Reports",
    "Downloaded the figures.": "Downloaded the reports.",
    "Claims": "Requests for history",
    "No claim is waiting.": "No request is waiting.",
    "Night file": "Download every score",
    "Shown on the night’s page. Markdown works here.": (
        "Shown on the night’s page. Put **two stars** around words to make them bold."
    ),
}


def reworded(text: str) -> str:
    """Return a text of an earlier release as the site has it now."""
    for old, new in SPELLINGS:
        text = re.sub(old, new, text)
    return TEXTS.get(text, text)
