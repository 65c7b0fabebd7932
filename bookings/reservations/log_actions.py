"""Declare what the log says about the door, bookings and messages."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from core.audit.actions import Action

CHECKED_IN = Action("door.checked_in", _("Checked in %(names)s."))
CHECK_IN_UNDONE = Action("door.check_in_undone", _("Undid checking in %(names)s."))
MANY_CHECKED_IN = Action(
    "door.many_checked_in",
    ngettext_lazy("Checked in %(count)s person.", "Checked in %(count)s people.", "count"),
)
MANY_CHECK_INS_UNDONE = Action(
    "door.many_check_ins_undone",
    ngettext_lazy(
        "Undid checking in %(count)s person.", "Undid checking in %(count)s people.", "count"
    ),
)
MONEY_TAKEN = Action("door.money_taken", _("Took %(amount)s from %(names)s."))
TAKING_UNDONE = Action("door.taking_undone", _("Undid taking %(amount)s from %(names)s."))
GIVEN_BACK = Action("door.given_back", _("Gave %(amount)s back to %(name)s."))
METHOD_CORRECTED = Action(
    "door.method_corrected", _("Corrected %(amount)s on the bill of %(name)s to %(method)s.")
)
METHODS = {
    "cash": Action("door.in_cash", _("cash")),
    "check": Action("door.by_check", _("a check")),
    "other": Action("door.another_way", _("another way of paying")),
}
GIVING_BACK_UNDONE = Action(
    "door.giving_back_undone", _("Undid giving %(amount)s back to %(name)s.")
)
MADE_FREE = Action("door.made_free", _("Made it free for %(names)s."))
FREE_UNDONE = Action("door.free_undone", _("Undid making it free for %(names)s."))
PREPAID_UNDONE = Action("door.prepaid_undone", _("Marked %(names)s as not paid elsewhere."))
WALKED_IN = Action("door.walked_in", _("Let in %(name)s as a walk-in."))
WALK_IN_REMOVED = Action("door.walk_in_removed", _("Removed the walk-in %(name)s."))

BOOKED = Action(
    "booking.booked",
    ngettext_lazy(
        "Booked %(count)s seat for %(name)s.", "Booked %(count)s seats for %(name)s.", "count"
    ),
)
PUT_IN_LINE = Action(
    "booking.put_in_line",
    ngettext_lazy(
        "Put %(name)s on the waitlist for %(count)s seat.",
        "Put %(name)s on the waitlist for %(count)s seats.",
        "count",
    ),
)
CANCELLED = Action(
    "booking.cancelled",
    ngettext_lazy(
        "Canceled %(name)s’s booking of %(count)s seat.",
        "Canceled %(name)s’s booking of %(count)s seats.",
        "count",
    ),
)
RESTORED = Action("booking.restored", _("Restored %(name)s’s booking."))
ACCEPTED = Action("booking.accepted", _("Said yes for %(name)s."))
SEATED = Action("booking.seated", _("Seated %(name)s out of turn."))
GREW = Action(
    "booking.grew",
    ngettext_lazy(
        "Added %(count)s seat to %(name)s’s booking.",
        "Added %(count)s seats to %(name)s’s booking.",
        "count",
    ),
)
A_GUEST = Action("booking.a_guest", _("an unnamed guest"))
SHRANK = Action(
    "booking.shrank",
    ngettext_lazy(
        "Gave up %(count)s seat of %(name)s’s booking: %(guests)s.",
        "Gave up %(count)s seats of %(name)s’s booking: %(guests)s.",
        "count",
    ),
)
RENAMED = Action("booking.renamed", _("Changed names in %(name)s’s booking to %(names)s."))
ANSWERS_CHANGED = Action("booking.answers_changed", _("Changed the answers of %(name)s’s party."))
CODE_USED = Action("booking.code_used", _("Used a promo code for %(name)s."))
CORRECTED = Action("booking.corrected", _("Corrected %(name)s’s booking."))
HANDED_OVER = Action("booking.handed_over", _("Handed a booked seat to %(name)s."))
CHECKOUT_OPENED = Action("booking.checkout_opened", _("Started a card payment for %(name)s."))
BACKED_OUT = Action("booking.backed_out", _("Backed out of paying for %(name)s."))
SUSPECTS_CANCELLED = Action(
    "booking.suspects_cancelled", _("Canceled these bookings as made up: %(names)s.")
)
VOUCHED_FOR = Action("booking.vouched_for", _("Marked these bookings as real: %(names)s."))
VOUCHING_UNDONE = Action(
    "booking.vouching_undone", _("Undid marking these bookings as real: %(names)s.")
)
MESSAGE_SENT = Action(
    "booking.message_sent",
    ngettext_lazy(
        "Sent “%(reason)s” to %(count)s address.",
        "Sent “%(reason)s” to %(count)s addresses.",
        "count",
    ),
)
GUEST_LIST_DOWNLOADED = Action("booking.guest_list_downloaded", _("Downloaded the guest list."))
SPARE_MONEY_USED = Action(
    "door.spare_money_used", _("Put %(amount)s of %(name)s’s money toward what was owed.")
)
SPARE_MONEY_RESTORED = Action(
    "door.spare_money_restored", _("Undid putting %(name)s’s money toward what was owed.")
)
SUPPORTER_ADDED = Action("sale.supporter_added", _("Added %(name)s as a supporter, with no seat."))
SOLD = Action("sale.sold", _("Added to %(name)s’s bill: %(items)s."))
TAKEN_OFF = Action("sale.taken_off", _("Took off %(name)s’s bill: %(items)s."))
SOME_OF_AN_EXTRA = Action("sale.extra", _("%(count)s × %(what)s (%(amount)s)"))
A_GIFT = Action("sale.gift", _("a gift of %(amount)s"))
FREE_CHANCES = Action("sale.free_chances", _("%(count)s × a free chance in %(what)s"))
KIND_CHANGED = Action("sale.kind_changed", _("Changed the ticket of %(names)s to %(what)s."))
