"""Read what one cell says: a name, an address, a number, a yes or a no."""

import re
from decimal import Decimal
from unicodedata import category

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from core.players.likeness import starts_with_a_given_name
from core.players.models import NAME_LENGTH
from core.players.names import search_key

LONGEST_ADDRESS = 254
LONGEST_ANSWER = 200
MOST_WORDS_IN_A_NAME = 7
ADDRESS = re.compile(r"(?<![\w.+%'-])(?:mailto:)?([\w.+%'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+)")
NUMBER = re.compile(r"\+?(\d{1,6})(?:[.,]0+)?(?: [^\W\d]+)?")
YES = re.compile(r"(yes|y|yep|true|ja|oui|si|sim|x|cant wait)\b|[✓✔✅]")
NO = re.compile(
    r"(no|n|nope|false|0|nein|non|nee|nej|nao|nem|nie)($|[,.!]| (thank|sorry|i|-))|[✗✘❌]"
)
NOTHING = re.compile(r"[-–—.?/ ]*|n/a|none|null|nil|tb[acd]|0[.,]0+")
NOT_COMING = re.compile(
    r"\b(declin|cancel|(?<!partially )(?<!partial )(?<!not )refund|wait ?list|reject|regret|withdr"
    r"|expired|void|failed|abandoned|denied|deleted|transferred|unable|maybe|tentative|undecided|unconfirmed"
    r"|invited|interested|unsure|abgesagt|storniert|warteliste|annul|refus|next time"
    r"|liste dattente|lista de espera|wachtlijst|afgemeld)|欠席|不参加|^((not )?viewed|sent|\?+)$"
    r"|\b(waiting|awaiting|pending)\b(?! ?(for )?pay)(?<!payment pending)"
    r"|\bnot? (yet )?(attend|going|coming|playing|approved|sure|respon|repl|answer|this time|able)"
    r"|\b(cant|cannot|can not|wont|will not) (come|make|go|attend|play|be)|^(out|sorry)\b"
)
COMING = re.compile(
    r"\b(attend(ing|ed)?|going|coming|playing|confirm|approved|accept|regist|booked|reserved|enrol"
    r"|signed up|active|valid|complete|success|purchased|ordered|placed|issued|sold|check|scanned"
    r"|present|arrived|here|(un|pre)?paid|pay|owes|due|cash|venmo|free|comp(ed|limentary)?\b|vip"
    r"|sub(stitute)?\b|new\b|returning|regular|member|guest|host|volunteer|late\b|walk|refunded"
    r"|ok(ay)?\b|sure\b|yeah|yup|absolutely|definitely|of course|count (me|us)|be there|see you"
    r"|wouldnt miss|(i|we) will\b|(ill|well) (be|come)|(im|we are|were) in\b|love to|bestatigt"
    r"|zugesagt|bezahlt|processing|ticketed|fulfilled|done|captured|succeeded|open"
    r"|printed|delivered|redeemed|admitted|assigned|seated|joined|rsvp|no[ -]show)"
    r"|出席|^(in|\d{1,2})$"
)
# What people are, and not who.
A_ROLE = re.compile(
    r"((new|returning|regular|non|non-) ?)?(attendee|guest|player|participant|member|helper"
    r"|volunteer|student|teacher|parent|adult|child|senior|staff|host(ess)?|organi[sz]er|spare"
    r"|sub(stitute)?|regular|visitor|sponsor|donor|captain|leader|friend|family|buyer|customer"
    r"|general|standard|vip|new|returning|beginner|(fe)?male|vegan|vegetarian|gluten[ -]free"
    r"|(un)?paid|cash|check|card|venmo|paypal|zelle|confirmed|attending|going|coming|true|false"
    r"|yes|no|ghost)s?"
)
NUMBER_WORDS = [
    "none",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
]
A_COUNT = re.compile(r"(?:(\w+) ?[x×] ?[^\W\d]\D*|\D+ [x×] ?(\d+)|(\w+) ?\(\D*\)|(\w+)(?: \D+)?)")
ONLY_HER = re.compile(r"(just|only) (me|myself)|me|myself")
A_RANGE = re.compile(r"\b(or|to|and|plus|maybe)\b|[?+&/-]")
AN_AMOUNT = re.compile(
    r"(?:[a-z]{0,3} ?[$€£¥]|[a-z]{3})? ?(\d{1,3}(?:[., ]\d{3})?|\d{1,6})(?:[.,](\d\d?))?"
    r" ?(?:[$€£¥]|[a-z]{2,3})?"
)
WHAT_IT_COMES_WITH = re.compile(r"\(.*?\)|(\b(incl\w*|with|plus|w/)|\+).*")
A_SEAT = re.compile(r"seat|player|admission|entry|spot|attend|rsvp|bunco|bunko|table")
NO_SEAT = re.compile(
    r"\b(raffle|donat|parking|t?-?shirt|wine|beer|soda|drinks|snack|dessert|appeti[sz]er|salad"
    r"|napkins|plates|bottles|set ?up|clean ?up)"
)
A_SUM = re.compile(
    r"(grand |sub)?totals?\b.*|sum|(prize )?(money|pot)|balance|expenses", re.IGNORECASE
)
A_FORMULAS_ERROR = re.compile(r"#[A-Z/0]+[!?]|#N/A|Err:\d+")
NOT_IN_A_NAME = re.compile(
    r"[@=:<>{}|\\!$%€£]|\d{6}|\d[/.-]\d|\b(bunco|bunko|totals?|list|https?)\b"
)


def address_in(text: str) -> str:
    """Return the first email address in the text, in lower case, or ""."""
    found = ADDRESS.search(text)
    address = found[1].lower().strip(".'") if found else ""
    try:
        validate_email(address)
    except ValidationError:
        return ""
    return address if len(address) <= LONGEST_ADDRESS else ""


def number_in(cell: str) -> int | None:
    found = NUMBER.fullmatch(cell)
    return int(found[1]) if found else None


def count_in(cell: str) -> int | None:
    """Return the one number that a cell gives, as in "2", "two", "2 people" or "General x2"."""
    if (number := number_in(cell)) is not None:
        return number
    words = _words(cell)
    found = None if A_RANGE.search(words) else A_COUNT.fullmatch(words)
    word = next(filter(None, found.groups()), "") if found else ""
    return NUMBER_WORDS.index(word) if word in NUMBER_WORDS else number_in(word)


def amount_in(cell: str) -> Decimal | None:
    """Return the money that a cell gives, as in "10", "$1,250.50" or "5,00 €"."""
    found = AN_AMOUNT.fullmatch(_words(cell))
    return Decimal(re.sub(r"\D", "", found[1]) + f".{found[2] or 0}") if found else None


def is_nothing(cell: str) -> bool:
    """Return whether a cell is empty, or holds only a filler such as "n/a"."""
    return bool(NOTHING.fullmatch(_words(cell)))


def says_yes(cell: str) -> bool:
    return bool(YES.match(_words(cell)))


def says_no(cell: str) -> bool:
    return bool(NO.match(_words(cell)))


def says_not_coming(cell: str) -> bool:
    """Return whether a cell says declined, cancelled, only invited, waiting or unsure."""
    return not says_yes(cell) and bool(NOT_COMING.search(_words(cell)))


def says_coming(cell: str) -> bool:
    """Return whether a cell says yes, or gives a status such as "Confirmed" or "Paid"."""
    is_against = says_not_coming(cell) or says_no(cell)
    return says_yes(cell) or (bool(COMING.search(_words(cell))) and not is_against)


def says_only_her(cell: str) -> bool:
    return bool(ONLY_HER.fullmatch(_words(cell)))


def is_a_role(cell: str) -> bool:
    """Return whether a cell is a word that describes people, such as "Volunteer" or "Vegan"."""
    return bool(A_ROLE.fullmatch(_words(cell)))


def is_no_seat(item: str) -> bool:
    """Return whether an item is something other than a seat.

    Sign-up sheets and shops list such things too. What a ticket comes with does not count.
    """
    itself = WHAT_IT_COMES_WITH.sub("", _words(item))
    return bool(NO_SEAT.search(itself)) and not A_SEAT.search(_words(item))


def is_no_name(cell: str) -> bool:
    """Return whether a cell cannot be a name, even in a column of names."""
    is_worked_out = A_SUM.fullmatch(cell) or A_FORMULAS_ERROR.fullmatch(cell)
    return bool(is_worked_out) or is_nothing(cell) or not any(map(str.isalpha, cell))


def could_be_a_name(text: str) -> bool:
    if len(text) > NAME_LENGTH or len(text.split()) > MOST_WORDS_IN_A_NAME:
        return False
    unnumbered = text.rstrip("0123456789").replace(" ", "")  # As in "Player 12".
    letters = sum(category(char)[0] in "LM" for char in unnumbered)
    is_an_answer = len(text.split()) == 1 and (says_no(text) or _words(text) == "yes")
    is_other = is_an_answer or is_nothing(text) or NOT_IN_A_NAME.search(search_key(text))
    return 2 * letters >= max(len(unnumbered), 1) and not is_other


def is_written_as_a_name(text: str) -> bool:
    """Return whether the text could be a name, and its first and last words have capitals.

    A script that has no capitals passes.
    """
    words = text.split()
    return could_be_a_name(text) and not (words[0][0].islower() or words[-1][0].islower())


def is_a_persons_name(text: str) -> bool:
    """Return whether the text could be a name, and begins with a well-known given name."""
    return could_be_a_name(text) and not is_a_role(text) and starts_with_a_given_name(text)


def _words(cell: str) -> str:
    return search_key(cell[:LONGEST_ANSWER]).replace("_", " ")
