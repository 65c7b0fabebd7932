"""Register the hooks that copy and move a price list along with its event."""

from django.apps import AppConfig


class ProductsConfig(AppConfig):
    name = "bookings.products"

    def ready(self) -> None:
        from bookings.events.change_hooks import register_date_hook
        from bookings.events.copying import register_copy_hook
        from bookings.products.copying import copy_price_list
        from bookings.products.moving import move_last_days

        register_copy_hook(copy_price_list)
        register_date_hook(move_last_days)
