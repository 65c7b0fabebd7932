"""These are the audit log's words for each staff page, by its route's name.

The API's routes use their summaries instead.
"""

from django.utils.translation import gettext_lazy as _

DOWNLOADS = {
    "export_guests": _("Downloaded the guest list"),
    "export_report": _("Downloaded the figures"),
    "export_ledger": _("Downloaded the ledger"),
    "night_file": _("Downloaded the night file"),
}
# Where a page has several buttons, each has words of its own.
BUTTONS = {
    "booking_step": {
        "cancel": _("Cancelled a booking"),
        "restore": _("Restored a booking"),
        "seat": _("Seated a party"),
        "free": _("Gave free seats"),
    },
    "card_payments": {
        "connect": _("Connected Stripe"),
        "webhook": _("Saved Stripe’s signing secret"),
        "disconnect": _("Disconnected Stripe"),
    },
    "payment": {
        "again": _("Sent a failed refund again"),
        "by_hand": _("Marked a failed refund as paid another way"),
    },
    "promo_codes": {"end": _("Ended a promo code")},
    "door": {
        "here": _("Checked in"),
        "away": _("Undid a check-in"),
        "paid": _("Took payment"),
        "unpaid": _("Undid a payment"),
    },
    "check_in_all": {"undo": _("Undid checking everyone in")},
    "clear_bookings": {
        "clear": _("Cleared suspect bookings"),
        "doubt": _("Undid vouching for bookings"),
    },
    "webhooks": {"add": _("Added a webhook"), "remove": _("Removed a webhook")},
}
PAGES = {
    "edit_venue": _("Changed the venue’s settings"),
    "retry_jobs": _("Retried failing work"),
    "webhooks": _("Tested a webhook"),
    "card_payments": _("Changed the terms of card payments"),
    "promo_codes": _("Added a promo code"),
    "payment": _("Refunded a payment"),
    "new_event": _("Planned a night"),
    "edit_event": _("Edited a night"),
    "copy_event": _("Copied a night"),
    "cancel_event": _("Cancelled a night"),
    "restore_event": _("Put a night back on"),
    "walk_in": _("Let in a walk-in"),
    "late_walk_in": _("Let in a late arrival"),
    "check_in_all": _("Checked everyone in"),
    "take_booking": _("Took a booking"),
    "clear_bookings": _("Vouched for suspect bookings"),
    "write": _("Wrote to a night’s people"),
    "import_guests": _("Uploaded a guest list"),
    "preview_guests": _("Imported a guest list"),
    "invitations": _("Changed the invitations"),
    "club_members": _("Added members"),
    "club_member": _("Changed a member"),
    "club_rota": _("Changed the rota"),
    "club_night": _("Changed a club night’s replies or lists"),
    "start_night": _("Started the night"),
    "drawn_cards": _("Seated people as they drew"),
    "players": _("Let in a late arrival"),
    "players_step": _("Changed the players or their seats"),
    "night_step": _("Ran a round"),
    "night_record": _("Named the prop’s holder"),
    "table_desk": _("Entered or corrected a table"),
    "table_step": _("Entered or corrected a table"),
    "paper_cards": _("Keyed in cards"),
    "correct_cards": _("Corrected cards"),
    "settle_award": _("Settled a prize"),
    "venue_rules": _("Saved house rules"),
    "event_rules": _("Changed a night’s rules"),
    "delete_rules": _("Deleted house rules"),
    "venue_leagues": _("Started, joined or left a league"),
    "new_season": _("Started a season"),
    "venue_claims": _("Answered a claim"),
}
