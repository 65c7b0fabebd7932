"""Work out from the heading of a column what it holds."""

import re
from functools import lru_cache

from django.db import models
from django.utils.translation import gettext_lazy as _

from core.players.names import search_key


class ColumnKind(models.TextChoices):
    NAME = "name", _("Name")
    FIRST = "first", _("First name")
    LAST = "last", _("Last name")
    EMAIL = "email", _("Email")
    STATUS = "status", _("Whether she is coming")
    CANCELLED = "cancelled", _("A mark if she is not coming")
    SEATS = "seats", _("Seats, with her own")
    GUESTS = "guests", _("Guests, besides herself")
    ANOTHER = "another", _("Another player’s name")
    ITEM = "item", _("What she signed up for")
    SURNAME = "surname", _("Last name, for the column before")
    BOOKER = "booker", _("Whose guest she is")
    ORDER = "order", _("Order number")
    PAID = "paid", _("Amount paid")
    TABLE = "table", _("Table")


NAMES = (ColumnKind.NAME, ColumnKind.FIRST, ColumnKind.LAST)
ANSWER = "answer:"  # With one of the night's questions after it, this is a kind of column too.
LONGEST_HEADING = 200


def _whole_words(*words: str) -> re.Pattern[str]:
    """Compile a pattern that matches any of these as whole words.

    In a script that puts no spaces between words, it matches anywhere.
    """
    return re.compile(rf"(?<![a-z])(?:{plain_pattern('|'.join(words))})(?![a-z])")


def plain_pattern(words: str) -> str:
    """Return a pattern with its accented and non-Latin letters folded as `search_key` does.

    ASCII is left alone, since folding would change the case of the pattern's own escapes.
    """
    return "".join(char if char.isascii() else search_key(char) for char in words)


FIRST = _whole_words(
    "first ?names?|given ?names?|forenames?|fname|vorname|prénom|voornaam|förnamn|fornavn|etunimi",
    "primeiro nome|imię|keresztnév|prenume|^(ad|adı)(?= soyad|$)",
)
LAST = _whole_words(
    "last ?names?|family ?name|surnames?|lname|nachname|familienname|nom de famille|apellidos?",
    "cognome|sobrenome|apelido|achternaam|efternamn|efternavn|etternavn|sukunimi|nazwisko",
    "vezetéknév|příjmení|фамилия|soyad[ıi]?|soyisim|prezime",
)
WHOLE = _whole_words(
    "full|complete|complet[o]?|(and|und|et|y|e|i) (last|surname|nachname|nom|apellidos?|nazwisko)"
)
NAME = _whole_words(
    "(full|display|player|guest|attendee)? ?names?|nombres?|nom|nome|naam|namn|navn|nimi|név|jméno",
    "имя|фио|όνομα|ονοματεπώνυμο|姓名|名字|名前|氏名|이름|성명|שם|الاسم|isim|ime|nume",
    "họ (và )?tên",
)
PERSON = re.compile(
    r"(attendee|guest|player|participant|member|person|invitee|registrant|contact|customer|buyer"
    r"|ticket holder|volunteer|regular|student)s?|who|people|ladies|lady|girls|gals|roster"
    r"|teilnehmer(in)?|spieler(in)?|gast|joueur|jugador"
)
EMAIL = _whole_words(
    "e ?mails?|mail|e ?mailad+res+e?|courriel|correo|e ?post|sähköposti|почта|邮箱|メール"
)
# Whose name or address it is, when it is not the player's.
OF_ANOTHER_PERSON = _whole_words(
    "organi[sz]er|host(ess)?|emergency|referr[a-z]+|middle|maiden|nick|card ?holder|pet|captain",
    "(invited|created|added|entered|updated|brought|sold) by|score ?keeper|winner|coordinator",
    "opt|consent|subscribed?|marketing|sent|opened|verified|sub(bing|stitute|stituting)? for",
)
# A thing has a name, but no first name, so "Sign-up first name" is the player's.
ANOTHER_THINGS = _whole_words(
    "ticket(?! holder)|event|(line)?item|product|user|screen|file",
    "table|team|group|company|business|venue",
    "organi[sz]ation|plan|slot|sign ?up|tier|campaign|charity|school|form|sheet|street|city|card",
    "category|variation|session|location|dish|place|theme|club|league",
)
A_BODY = _whole_words("company|business|venue|organi[sz]ation|charity|school|team|group|event|club")
OF_THE_BUYER = _whole_words("buyer|purchaser|billing|invoice|order|booker|booked|customer|payer")
ONLY_ASKING = _whole_words(
    "what|whats|is|are|your|my|please|enter|type|print|give|tell|us|the|a|of|and|here|required",
    "first|last|legal|real|sign ?up|rsvp|registration|form|dein|ihr|votre|tu|su|und|et|y|e|de",
)
NUMBERED = re.compile(r"(player|table|team|seat) \d+")
OF_THE_PLAYER = _whole_words("attendee|participant|player|ticket holder")
AN_ITEM = re.compile(r"(line ?)?item( name)?|slot|product( name)?|ticket( (type|name))?")
OF_A_COMPANION = _whole_words(
    "plus ?(ones?|1)|partners?|spouses?|companions?|friends?|your guests?"
)
STATUS = _whole_words(
    "status|rsvp|response|reply|approval|attendance|statut|estado|stato|zusage|teilnahme"
)
A_QUESTION = _whole_words(
    "rsvp|response|reply|attend(ing)?|coming|going|come|join(ing)?|make it|be there|playing",
    "asist[a-z]+|kommst|viens|venez|出欠",
)
NOT_ATTENDANCE = _whole_words(
    "date|time|timestamp|on|at|id|check(ed)? ?in|checkin|delivery|e ?mail|marital|member(ship)?",
    "many|number|count|bring(ing)?|guests?(?! (list )?status)|with|notes?|comments?|message|why",
)
# A question about one of these is not about the night itself.
BESIDE_THE_NIGHT = _whole_words(
    "lessons?|tutorial|class|workshop|training|practice|demo|newsletter|mailing|carpool|ride|early",
    "first time|before|ever|set ?up|clean ?up|volunteer(ing)?|committee|future|optional",
    "after ?party|next (year|time)|child ?care|tour|meeting|auction|raffle|tasting|pre|costume",
    "husband|wife|spouse|kids?|child(ren)?|any(one|body|thing)|else|alone|by (car|bus|train)|as$",
    "^(how|what|which|where|who|when|if)(?! is your)",
)
A_MEAL = _whole_words(
    "dinner|supper|lunch|brunch|meal|potluck|drinks|(social|happy) hour|reception"
)
THE_GAME = _whole_words("bun[ck]o|game|play(ing)?")
THE_NIGHT = _whole_words(
    "event|night|evening|party|fundraiser|benefit|gala|tournament|social|gathering|fun|celebration"
)
TO_SOMETHING = re.compile(r"\b(attend(ing)?|join(ing)?|to|for) (the|our|an?) [a-z]")
ABOUT_HER_GUESTS = _whole_words(
    "diet[a-z]*|allerg[a-z]+|notes?|comments?|phone|meals?|food|needs|requests?|ages?|address"
)
AN_ORDER = re.compile(
    r"(order|booking|confirmation|transaction|invoice|registration|reservation|purchase)"
    r"( (number|no|nr|id|code|ref|reference))?|bestellnummer|bestellung|commande|pedido"
)
PAID = re.compile(
    r"((total|amount|amt|has|already) )?(paid|prepaid)( (amount|total|online|yet|usd|eur|gbp|cad))?"
    r"|payment( (amount|received))?|amount received|bezahlt|pagado|betaald"
)
A_TABLE = re.compile(
    r"((assigned|starting|first) )?(table|tisch|mesa)( (number|no|name|assignment))?"
)
A_BOOKER = re.compile(r"booked by|guest of")
A_COMPANION = re.compile(
    r"(guest|player|attendee|participant|person|friend) (number )?([2-9]|\d\d)\b"
)
CANCELLED = re.compile(
    r"((is|order|ticket|booking) )?"
    r"(cancell?ed|refunded|void(ed)?|declined|wait ?list(ed)?|cancell?ation)( (at|on|date))?"
)
SEATS = re.compile(
    r"((total|number|no|nr|num|count|how many)( of)? )?"
    r"(qty|quantity|tickets|seats|spots|places|people|persons|players|attendees|attending|adults"
    r"|party|pax)"
    r"( (qty|quantity|count|total|purchased|ordered|booked|reserved|needed|do you (need|want)"
    r"|(are|will be) (coming|attending)|in (your )?party))?"
    r"|(ticket|seat|(line ?)?item) (qty|quantity|count)"
    r"|(party|group) size|(number )?in party|head ?count"
    r"|total guests|.*including (you|yourself).*|anzahl|menge|quantite|cantidad|aantal"
)
GUESTS = _whole_words(
    "guests|guests? count|(a|any|extra|additional) guest|plus ?(ones?|1)|extras?( seats)?"
)
# Words that show a row to be headings, though they say nothing of who is coming.
OTHER_HEADING = re.compile(
    r"(order|ticket|unit|start|end)? ?(id|no|number|date|time|timestamp|amount|total|price|cost"
    r"|item|product|description|type|phone|telephone|address|city|notes?|comments?|value|sku)"
    r"|role|diet|allergies|(cell|mobile|home)( phone)?|phone number|title|team|age|zip|state"
)


@lru_cache(maxsize=2000)
def words_of(heading: str) -> str:
    """Return a heading as plain lowercase words.

    "firstName", "FIRST_NAME" and "First name:" all give "first name".
    """
    apart = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", heading[:LONGEST_HEADING])
    apart = apart.replace("+1", " plus 1").replace("#", " number ")
    return " ".join(re.findall(r"[^\W_]+", search_key(apart)))


def column_kind(heading: str, *, counts: bool = False) -> ColumnKind | None:
    """Return what a column with this heading holds, or None if it is of no use.

    `counts` is whether the cells under it are numbers.
    """
    words = words_of(heading)
    if "@" in heading or not words:
        return None
    if kind := _detail_of_a_booking(words):
        return kind
    if counts and SEATS.fullmatch(words):
        return ColumnKind.SEATS
    if counts and re.search("(many|number) .*bringing", words):
        return ColumnKind.GUESTS
    if AN_ITEM.fullmatch(words) and not counts:
        return ColumnKind.ITEM
    if CANCELLED.fullmatch(words):
        return ColumnKind.CANCELLED
    asks = re.sub(r"(?<=\w) (on|at) \w.*", "", words)  # Without the day of "Coming on Friday?".
    is_about_coming = STATUS.search(asks) or A_QUESTION.search(asks)
    if is_about_coming and not (NOT_ATTENDANCE.search(asks) or _asks_for_a_name(asks)):
        return None if BESIDE_THE_NIGHT.search(words) else ColumnKind.STATUS
    return None if OF_ANOTHER_PERSON.search(words) else _about_a_person(words, counts)


def _asks_for_a_name(words: str) -> bool:
    """Return whether a heading such as "RSVP name" or "Who is coming?" has names under it."""
    return bool(re.search(r"\bnames?($| of)|^who is (coming|playing|attending)$", words))


def _detail_of_a_booking(words: str) -> ColumnKind | None:
    patterns = {
        ColumnKind.ORDER: AN_ORDER,
        ColumnKind.PAID: PAID,
        ColumnKind.TABLE: A_TABLE,
        ColumnKind.BOOKER: A_BOOKER,
    }
    return next((kind for kind, pattern in patterns.items() if pattern.fullmatch(words)), None)


def _about_a_person(words: str, counts: bool) -> ColumnKind | None:
    """Return which of a player's details a heading asks for: her address, guests or name."""
    is_a_companions = OF_A_COMPANION.search(words)
    if EMAIL.search(words):
        return None if is_a_companions or A_BODY.search(words) else ColumnKind.EMAIL
    if ANOTHER_THINGS.search(words):
        return _part_of_a_name(words) if FIRST.search(words) or LAST.search(words) else None
    if GUESTS.search(words) or (is_a_companions and (NAME.search(words) or LAST.search(words))):
        return None if ABOUT_HER_GUESTS.search(words) else ColumnKind.GUESTS
    if _asks_for_a_name(words) and not NAME.search(words):
        return ColumnKind.NAME
    return None if counts else _part_of_a_name(words)


def _part_of_a_name(words: str) -> ColumnKind | None:
    bare = re.sub(r"\b(name|nom)\b", "", words).strip()  # As in "Name (First)".
    first, last = FIRST.search(words) or bare == "first", LAST.search(words) or bare == "last"
    if (first and last) or ((first or last) and WHOLE.search(words)) or "first and last" in words:
        return ColumnKind.NAME
    if first or last:
        return ColumnKind.FIRST if first else ColumnKind.LAST
    return ColumnKind.NAME if NAME.search(words) or PERSON.fullmatch(words) else None


def is_the_buyers(heading: str) -> bool:
    """Return whether a heading is about the buyer, who may not be the player."""
    return bool(OF_THE_BUYER.search(words_of(heading)))


def precedence(heading: str) -> int:
    """Return a sort key for columns that hold the same thing.

    The player's own comes first, then one that does not say whose it is, then the buyer's.
    """
    return is_the_buyers(heading) - bool(OF_THE_PLAYER.search(words_of(heading)))


def whose_name(heading: str) -> str:
    """Return the words of a heading that say whose name it asks for, or "" for a plain one.

    "Child's first name" gives "childs", and "What is your full name?" gives "".
    """
    words = words_of(heading)
    for pattern in (FIRST, LAST, WHOLE, NAME, ONLY_ASKING):
        words = pattern.sub("", words)
    return " ".join(words.split())


def may_be_beside_the_night(heading: str) -> bool:
    """Return whether a question may be about something else, as "Coming to dinner?" may.

    Something with a capital, as in "Coming to the Spring Fling?", is taken to be the night's title.
    """
    words = words_of(heading)
    is_another_thing = TO_SOMETHING.search(heading) and not THE_NIGHT.search(words)
    return bool(A_MEAL.search(words) or is_another_thing) and not THE_GAME.search(words)


def is_a_question(heading: str) -> bool:
    """Return whether a heading asks if she is coming.

    Under "Coming?", unlike under "Status", an empty cell is someone who has not answered.
    """
    return bool(A_QUESTION.search(words_of(heading)))


def is_another_heading(cell: str) -> bool:
    """Return whether a cell is a common heading that says nothing of who is coming."""
    return bool(OTHER_HEADING.fullmatch(words_of(cell)))
