"""Register card payments with the hooks of reservations and of events."""

from django.apps import AppConfig


class PaymentsConfig(AppConfig):
    name = "bookings.payments"

    def ready(self) -> None:
        from bookings.events.change_hooks import register_change_hook
        from bookings.events.money_hooks import register_paid_counter, register_refunded_counter
        from bookings.payments.paying_again import count_paying_again
        from bookings.payments.provider import StripeProvider
        from bookings.payments.seat_sync import count_paid, sync_event_payments
        from bookings.reservations.payment_hooks import register_payment_provider

        register_payment_provider(StripeProvider())
        register_change_hook(sync_event_payments)
        register_paid_counter(count_paid)
        register_refunded_counter(count_paying_again)
