from django.apps import AppConfig


class RegularsConfig(AppConfig):
    name = "league.regulars"

    def ready(self) -> None:
        from bookings.events.audience import register_digest_hook
        from bookings.events.capacity import register_standing_counter
        from bookings.events.change_hooks import register_change_hook
        from bookings.events.copying import register_copy_hook
        from league.regulars.standing_seats import follow_series, queue_digests, seats_kept_at

        register_change_hook(follow_series)
        register_copy_hook(lambda _event, copy: follow_series(copy))
        register_standing_counter(lambda event: seats_kept_at(event).count())
        register_digest_hook(queue_digests)
