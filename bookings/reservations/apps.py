from django.apps import AppConfig


class ReservationsConfig(AppConfig):
    name = "bookings.reservations"

    def ready(self) -> None:
        from bookings.events.capacity import counts_seats
        from bookings.reservations.booking import seats_booked

        counts_seats(seats_booked)
