"""Register the hook that copies a price list along with its event."""

from django.apps import AppConfig


class ProductsConfig(AppConfig):
    name = "bookings.products"

    def ready(self) -> None:
        from bookings.events.copying import register_copy_hook
        from bookings.products.copying import copy_price_list

        register_copy_hook(copy_price_list)
