"""Writes the rule sheet, which gives a house's rules in plain words."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.nights.house.props import BUNCOS, HouseProp, props_of
from games.nights.house.words import dice_text, owed_after_bell, roll_word, target_word
from games.rules.house import GhostCredit, HouseRules, RingDirection, Ringer, Rotation, Tie
from games.rules.named_rolls import NamedRoll
from games.rules.presets import Customs
from games.rules.prizes import PrizeList
from games.rules.seating import SEATS


def rule_sheet(
    customs: Customs, rules: HouseRules, prize_list: PrizeList | None = None
) -> list[tuple[str, str]]:
    """Return each heading and paragraph, in the order that a first-timer needs them.

    Give the house's `prize_list`, since its prizes may name props.
    """
    props = props_of(customs, prize_list)
    paragraphs = [
        (_("The game"), _game(rules)),
        (_("Your turn"), _turn(customs, rules)),
        (customs.bunco_word, _bunco(customs, rules, props)),
        *((each.name, _named_roll(each, customs)) for each in rules.named_rolls),
        (_("Props"), _other_props(customs, props)),
        (_("The bell"), _bell(customs, rules)),
        (_("Ties"), _ties(rules)),
        (_("Moving"), _moving(rules)),
        (_("Empty seats"), _ghosts(customs, rules)),
        (_("Our own customs"), " ".join(customs.notes)),
    ]
    return [(heading, text) for heading, text in paragraphs if text]


def _game(rules: HouseRules) -> str:
    length = ngettext("We play %(count)s round.", "We play %(count)s rounds.", rules.rounds)
    targets = _("Each round has a number to roll for: %(targets)s.")
    if len(set(rules.targets)) == 1:
        said = [_("Every round, the number to roll for is %(n)s.") % {"n": rules.targets[0]}]
    else:
        said = [targets % {"targets": ", ".join(map(str, rules.targets))}]
        said += [_("Then the numbers start over.")] * (rules.sets > 1)
    return " ".join(
        [
            _("It is all luck. Four sit at a table, and your partner is across from you."),
            length % {"count": rules.rounds},
            *said,
        ]
    )


def _turn(customs: Customs, rules: HouseRules) -> str:
    mini = (
        _("Three of any other number (“%(word)s”) scores %(points)s, and you roll again.")
        if rules.mini_keeps_turn
        else _("Three of any other number (“%(word)s”) scores %(points)s, but it ends your turn.")
    )
    pair = _("Two of them together score %(points)s.")
    sentences = [
        _("Roll three dice. Each one that shows the round’s number scores 1, and you roll again."),
        *([pair % {"points": rules.pair_points}] if rules.pair_points != 2 else []),
        mini % {"word": customs.mini_word, "points": rules.mini_points},
        _("When you score nothing, pass the dice to your left."),
    ]
    if rules.wipeout:
        wipes_out = _(
            "Except in a round for %(faces)s, three %(faces)s wipe out your score and end your "
            "turn."
        )
        sentences.append(wipes_out % {"faces": target_word(rules.wipeout_face)})
    return " ".join(sentences)


def _bunco(customs: Customs, rules: HouseRules, props: list[HouseProp]) -> str:
    scores = _("Three of the round’s number scores %(points)s, and goes on your own card.")
    sentences = [scores % {"points": rules.bunco_points}]
    if customs.shout:
        sentences.append(
            _("Shout “%(word)s!”, or it does not count.") % {"word": customs.bunco_word}
        )
    if rules.grab_points:
        grab = _("Then everyone grabs at the dice, and each scores %(points)s for whoever gets it.")
        sentences.append(grab % {"points": rules.grab_points})
    holds = _("Whoever rolled the latest one holds the %(prop)s.")
    sentences += [holds % {"prop": each.name.lower()} for each in props if each.of == BUNCOS]
    return " ".join(sentences)


def _other_props(customs: Customs, props: list[HouseProp]) -> str:
    holds = _("Whoever rolled the latest %(roll)s holds the %(prop)s.")
    return " ".join(
        holds % {"roll": roll_word(each.of, customs), "prop": each.name.lower()}
        for each in props
        if each.of != BUNCOS
    )


def _named_roll(roll: NamedRoll, customs: Customs) -> str:
    counts = _("A roll of %(dice)s goes on your own card, and scores what those dice usually do.")
    unless = _("It does not count in a round where it is “%(word)s”.") if roll.unless_bunco else ""
    return f"{counts} {unless}".strip() % {"dice": dice_text(roll.dice), "word": customs.bunco_word}


def _bell(customs: Customs, rules: HouseRules) -> str:
    rings = {
        Ringer.HEAD: _("It ends when a team at the head table reaches %(goal)s."),
        Ringer.ANY: _("It ends when a team at any table reaches %(goal)s."),
        Ringer.HOST: _("It ends when the host rings."),
    }[rules.bell]
    sentences = [_("The bell starts each round."), rings % {"goal": rules.goal}]
    if customs.round_seconds and rules.bell is Ringer.HOST:
        timer = _("It ends when the timer rings, after %(seconds)s seconds.")
        sentences[-1] = timer % {"seconds": customs.round_seconds}
    elif customs.round_seconds:
        timer = _("The timer rings it after %(seconds)s seconds, if that comes first.")
        sentences.append(timer % {"seconds": customs.round_seconds})
    if rules.bunco_rings:
        sentences.append(_("“%(word)s” at any table ends it too.") % {"word": customs.bunco_word})
    if rules.bell is not Ringer.ANY and rules.tables_stop_at_goal:
        sentences.append(
            _("A table that reaches %(goal)s sooner stops there.") % {"goal": rules.goal}
        )
    elif rules.bell is Ringer.HEAD:
        sentences.append(_("Other tables play on until then, however high they score."))
    return " ".join([*sentences, owed_after_bell(rules), _("The higher score at each table wins.")])


def _ties(rules: HouseRules) -> str:
    if rules.tie is Tie.GO_AROUND:
        return _("Everyone at the table takes one more turn, until the scores differ.")
    return _("Each team rolls one die, and the higher wins.")


def _moving(rules: HouseRules) -> str:
    moves = {
        Rotation.CLASSIC: _(
            "Winners move up a table, and losers stay. "
            "At the head table, winners stay and losers go to the last table."
        ),
        Rotation.LADDER: _(
            "Winners move up a table and losers move down, as far as there are tables."
        ),
        Rotation.WINNERS_RING: _("Winners move on to the next table, and losers stay."),
        Rotation.LOSERS_RING: _("Losers move on to the next table, and winners stay."),
    }[rules.rotation]
    sentences = [moves]
    is_a_ring = rules.rotation in (Rotation.WINNERS_RING, Rotation.LOSERS_RING)
    if is_a_ring and rules.ring_direction is RingDirection.UP:
        sentences.append(_("The next table is the one before yours, and after table 1 the last."))
    if rules.move_every > 1:
        stay = _("We change tables only after every %(count)s rounds.")
        sentences.append(stay % {"count": rules.move_every})
    if rules.head_keeps_partners:
        sentences.append(_("Partners stay together at the head table, and split up elsewhere."))
        return " ".join([*sentences, _("Your phone shows where to go.")])
    partners = _("You get a new partner every round, and your phone shows where to go.")
    return " ".join([*sentences, partners])


def _ghosts(customs: Customs, rules: HouseRules) -> str:
    credit = (
        _("Its rolls count for the team, and go on the partner’s card.")
        if rules.ghost_credit is GhostCredit.PARTNER
        else _("Its rolls count for the team, but go on nobody’s card.")
    )
    sentences = [_("A ghost fills an empty seat, and its partner rolls for it."), credit]
    if customs.sit_out_beyond_tables:
        turns = _("With more than %(players)s players, we take turns to sit out instead.")
        sentences.append(turns % {"players": customs.sit_out_beyond_tables * SEATS})
    return " ".join(sentences)
