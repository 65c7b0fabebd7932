"""States how much a house may hold, for the editor and the API alike."""

from games.rules.seating import MAX_TABLES, SEATS

MAX_PRIZES = 50
MAX_MONEY = 1_000_000  # In whole units of the currency.
MAX_MIN_PLAYERS = MAX_TABLES * SEATS
WORD_LENGTH = 20
TITLE_LENGTH = 40
PROP_LENGTH = 30
MAX_NOTES = 10
NOTE_LENGTH = 300
SHORTEST_ROUND = 15  # Seconds.
LONGEST_ROUND = 3600
