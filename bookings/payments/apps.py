"""Register card payments with reservations, and with the hooks for a changed event."""

from django.apps import AppConfig


class PaymentsConfig(AppConfig):
    name = "bookings.payments"

    def ready(self) -> None:
        from bookings.events.change_hooks import register_change_hook
        from bookings.payments.provider import StripeProvider
        from bookings.payments.seat_sync import sync_event_payments
        from bookings.reservations.payment_hooks import register_payment_provider

        register_payment_provider(StripeProvider())
        register_change_hook(sync_event_payments)
