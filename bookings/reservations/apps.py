from django.apps import AppConfig


class ReservationsConfig(AppConfig):
    name = "bookings.reservations"

    def ready(self) -> None:
        from bookings.events.capacity import counts_seats, fits_bookings
        from bookings.reservations.waitlist import fit, seats_taken

        counts_seats(seats_taken)
        fits_bookings(fit)
