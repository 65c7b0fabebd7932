"""Register the hooks that count an event's seats, list its tickets and adjust its bookings."""

from django.apps import AppConfig


class ReservationsConfig(AppConfig):
    name = "bookings.reservations"

    def ready(self) -> None:
        from bookings.events.audience import register_audience_counter
        from bookings.events.capacity import register_seat_counter
        from bookings.events.change_hooks import register_change_hook
        from bookings.events.offers import register_offer_lister
        from bookings.reservations.emails.audience import count_bookers
        from bookings.reservations.kept_seats import seats_kept
        from bookings.reservations.stock import list_offers
        from bookings.reservations.waitlist import fit_bookings_to_event, seats_taken

        register_audience_counter(count_bookers)
        register_seat_counter(seats_taken)
        register_seat_counter(seats_kept)
        register_offer_lister(list_offers)
        register_change_hook(fit_bookings_to_event)
