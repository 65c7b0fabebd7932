from django.apps import AppConfig


class PaymentsConfig(AppConfig):
    name = "bookings.payments"

    def ready(self) -> None:
        from bookings.events.capacity import fits_bookings
        from bookings.payments.checkout import CardTill
        from bookings.payments.squaring import square_event
        from bookings.reservations.till import takes_cards

        takes_cards(CardTill())
        fits_bookings(square_event)
