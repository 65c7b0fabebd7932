"""Where each module, name and method of an earlier release is now.

Add a line here whenever released code moves or is renamed, and point older lines at its new place.
"""

# A module that is gone, and the one that has its names, unless `NAMES` says otherwise.
MODULES: dict[str, str] = {
    "bookings.clubs.box": "bookings.clubs.supplies",
    "bookings.clubs.bringing": "bookings.clubs.dishes",
    "bookings.clubs.finding": "bookings.clubs.access",
    "bookings.clubs.hosting": "bookings.clubs.hostesses",
    "bookings.clubs.standing": "bookings.clubs.reply_status",
    "bookings.events.finding": "bookings.events.access",
    "bookings.events.letters": "bookings.events.emails",
    "bookings.events.structured": "bookings.events.schema_org",
    "bookings.payments.letters": "bookings.payments.emails",
    "bookings.payments.ordering": "bookings.payments.checkout.orders",
    "bookings.payments.queueing": "bookings.payments.jobs",
    "bookings.payments.receiving": "bookings.payments.checkout.outcomes",
    "bookings.payments.squaring": "bookings.payments.seat_sync",
    "bookings.reservations.changing": "bookings.reservations.party_changes",
    "bookings.reservations.letters": "bookings.reservations.emails.content",
    "bookings.reservations.messaging": "bookings.reservations.emails.staff_messages",
    "bookings.reservations.notices": "bookings.reservations.emails.notices",
    "bookings.reservations.reminders": "bookings.reservations.emails.reminders",
    "bookings.reservations.storing": "bookings.reservations.saving",
    "bookings.reservations.till": "bookings.reservations.payment_hooks",
    "bookings.reservations.views.crowd": "bookings.reservations.views.page_cache",
    "bookings.reservations.views.writing": "bookings.reservations.views.staff_messages",
    "bookings.rosters.previewing": "bookings.rosters.preview_params",
    "config.addresses": "config.server.addresses",
    "config.audit": "core.audit",
    "config.audit.api": "core.venues.api.log",
    "config.audit.apps": "core.audit.apps",
    "config.audit.migrations": "core.audit.migrations",
    "config.audit.migrations.0001_initial": "core.audit.migrations.0001_initial",
    "config.audit.keeping": "config.replaced",
    "config.audit.models": "core.audit.models",
    "config.audit.urls": "core.venues.urls",
    "config.audit.views": "core.venues.views.log",
    "config.audit.wording": "core.audit.wording",
    "config.backup": "operations.backup",
    "config.backup.archive": "operations.backup.archive",
    "config.backup.before_migrating": "operations.backup.before_migrating",
    "config.backup.command": "operations.backup.command",
    "config.backup.restoring": "operations.backup.restoring",
    "config.backup.rows": "operations.backup.rows",
    "config.backup.saving": "operations.backup.saving",
    "config.bridge": "config.server.wsgi_bridge",
    "config.compressing": "config.middleware.compression",
    "config.embedded": "config.server.embedded_workers",
    "config.logs": "operations.logs",
    "config.memory": "config.server.memory",
    "config.outages": "config.middleware.outages",
    "config.policy": "config.middleware.content_policy",
    "config.sample": "operations.sample",
    "config.sample.apps": "operations.sample.apps",
    "config.sample.migrations": "operations.sample.migrations",
    "config.sample.migrations.0001_initial": "operations.sample.migrations.0001_initial",
    "config.sample.building": "operations.sample.builder",
    "config.sample.first_start": "operations.sample.first_start",
    "config.sample.models": "operations.sample.models",
    "config.sample.templatetags": "operations.sample.templatetags",
    "config.sample.templatetags.sample": "operations.sample.templatetags.sample",
    "config.sample.urls": "operations.sample.urls",
    "config.sample.views": "operations.sample.views",
    "config.status": "operations.status",
    "config.translating": "operations.translation",
    "config.translating.catalogue": "operations.translation.catalog",
    "config.translating.texts": "operations.translation.extraction",
    "core.accounts.passes": "core.accounts.sign_in_links",
    "core.api.lists": "core.api.pagination",
    "core.courier": "core.background_queue",
    "core.live.watch": "core.live.catch_up",
    "core.mail.saved": "core.mail.file_backend",
    "core.mail.setting_up": "core.mail.server_check",
    "core.offline.keeping": "core.offline.caching",
    "core.outbox.minding": "core.outbox.watchdog",
    "core.outbox.running": "core.outbox.runner",
    "core.pictures.storing": "core.pictures.storage",
    "core.sealing": "core.crypto",
    "core.venues.deeds": "config.replaced",
    "core.venues.notes": "core.venues.emails",
    "games.houses.outlook": "games.houses.preview",
    "games.houses.saving": "games.houses.saved_rules",
    "games.nights.api.desk": "games.nights.api.corrections",
    "games.nights.api.shapes": "games.nights.api.serializers",
    "games.nights.attendance": "games.nights.hosting.attendance",
    "games.nights.attention": "games.nights.display.attention",
    "games.nights.bells": "games.nights.play.bells",
    "games.nights.cards": "games.nights.storage.cards",
    "games.nights.choosing": "games.nights.hosting.rule_changes",
    "games.nights.clock": "games.nights.hosting.clock",
    "games.nights.corrections": "games.nights.hosting.corrections",
    "games.nights.describing": "games.nights.display.state",
    "games.nights.exporting": "games.nights.storage.night_file",
    "games.nights.facts": "games.nights.storage.entries",
    "games.nights.finding": "games.nights.access",
    "games.nights.late": "games.nights.hosting.late_entries",
    "games.nights.locks": "games.nights.storage.locks",
    "games.nights.offers": "games.nights.house.choices",
    "games.nights.prompts": "games.nights.display.prompts",
    "games.nights.prop": "games.nights.hosting.prop",
    "games.nights.record": "config.replaced",
    "games.nights.refusals": "games.nights.rule_errors",
    "games.nights.room": "games.nights.storage.room",
    "games.nights.running": "games.nights.hosting.rounds",
    "games.nights.scoring": "games.nights.play.scoring",
    "games.nights.seat_card": "games.nights.display.seat_card",
    "games.nights.starting": "games.nights.hosting.starting",
    "games.nights.streams": "games.nights.live.broadcast",
    "games.nights.taps": "games.nights.play.taps",
    "games.nights.views.desk": "games.nights.views.corrections",
    "games.nights.views.planning": "games.nights.views.event_form",
    "games.nights.wording": "games.nights.house.rule_sheet",
    "games.paper.keying": "games.paper.card_entry",
    "games.paper.views.keying": "games.paper.views.card_entry",
    "games.prizes.settling": "games.prizes.host_decisions",
    "games.rules.forecast": "games.rules.odds.forecast",
    "games.rules.luck": "games.rules.odds.luck",
    "games.rules.moving": "games.rules.movement.moves",
    "games.rules.partners": "games.rules.movement.partners",
    "games.rules.reading": "games.rules.validation",
    "games.rules.roster": "games.rules.movement.roster",
    "games.rules.rotation": "games.rules.movement.rotation",
    "games.rules.simulate": "games.rules.odds.simulate",
    "league.history.coming": "league.history.upcoming",
    "league.history.summarising": "league.history.summaries",
    "league.history.views.her_data": "league.history.views.privacy",
    "league.imports.oddities": "league.imports.unlikely_figures",
    "league.leagues.founding": "league.leagues.administration",
    "league.people.roll": "league.people.directory",
    "league.reports.showing": "league.reports.display",
    "league.seasons.api.running": "league.seasons.api.administration",
    "league.seasons.counting": "league.seasons.counted_nights",
    "league.seasons.honours": "league.seasons.honors",
    "league.seasons.record": "league.seasons.change_log",
    "league.seasons.showing": "league.seasons.display",
}

# By the module that a name was in: the name, and its place now as "module:name".
NAMES: dict[str, dict[str, str]] = {
    "bookings.clubs.box": {
        "Naming": "bookings.clubs.supplies:PropName",
        "THINGS": "bookings.clubs.supplies:SUPPLIES",
        "Thing": "bookings.clubs.supplies:Supply",
        "names_props": "bookings.clubs.supplies:register_prop_name",
        "pack": "bookings.clubs.supplies:mark_packed",
    },
    "bookings.clubs.forms": {
        "AS_CARDS": "bookings.clubs.forms:AS_TILES",
    },
    "bookings.clubs.hosting": {
        "club_night": "bookings.clubs.hostesses:get_or_create_club_night",
        "move_to": "bookings.clubs.hostesses:change_address",
        "night_of": "bookings.clubs.hostesses:club_night_of",
        "stand_in_for": "bookings.clubs.hostesses:stand_in_account_for",
        "tell_hostess": "bookings.clubs.hostesses:email_hostess",
    },
    "bookings.clubs.replying": {
        "ask": "bookings.clubs.replying:invite_members",
    },
    "bookings.events.capacity": {
        "Counting": "bookings.events.capacity:SeatCounter",
        "Filling": "bookings.events.capacity:Occupancy",
        "Fitting": "bookings.events.change_hooks:ChangeHook",
        "counts_seats": "bookings.events.capacity:register_seat_counter",
        "filling": "bookings.events.capacity:occupancy_of",
        "fillings": "bookings.events.capacity:occupancy_of_each",
        "fit_bookings": "bookings.events.change_hooks:run_change_hooks",
        "fits_bookings": "bookings.events.change_hooks:register_change_hook",
        "lock_event": "bookings.events.locks:lock_event",
    },
    "bookings.events.copying": {
        "Carrying": "bookings.events.copying:CopyHook",
        "carries_over": "bookings.events.copying:register_copy_hook",
    },
    "bookings.events.planning": {
        "put_back_on": "bookings.events.planning:restore_event",
    },
    "bookings.events.series": {
        "top_up": "bookings.events.series:extend_series",
    },
    "bookings.events.series_editing": {
        "cancel_from": "bookings.events.series_editing:cancel_this_and_later",
        "change_from": "bookings.events.series_editing:change_this_and_later",
    },
    "bookings.events.views.staff": {
        "who_hears": "bookings.events.views.staff:notification_summary",
    },
    "bookings.payments.checkout": {
        "CardTill": "bookings.payments.provider:StripeProvider",
        "ask_about": "bookings.payments.checkout.sessions:refresh_from_stripe",
        "back_out": "bookings.payments.checkout.sessions:back_out",
        "check_out": "bookings.payments.checkout.sessions:check_out",
        "readdress": "bookings.payments.checkout.sessions:readdress",
        "trouble_noted": "bookings.payments.checkout.sessions:recording_stripe_errors",
    },
    "bookings.payments.gateway": {
        "Trouble": "bookings.payments.gateway:GatewayError",
    },
    "bookings.payments.ordering": {
        "card_account": "bookings.payments.checkout.orders:stripe_account_for",
        "order": "bookings.payments.checkout.orders:create_payment",
    },
    "bookings.payments.promos": {
        "as_stored": "bookings.payments.promos:normalize_code",
    },
    "bookings.payments.queueing": {
        "TELL_STAFF": "bookings.payments.jobs:MAIL_STAFF",
        "close": "bookings.payments.jobs:schedule_session_expiry",
        "mail_of_refund": "bookings.payments.jobs:email_refund_notice",
        "mail_receipt": "bookings.payments.jobs:email_receipt",
        "send_refund": "bookings.payments.jobs:schedule_refund",
        "tell_staff": "bookings.payments.jobs:email_staff_about_refund",
    },
    "bookings.payments.receiving": {
        "give_up": "bookings.payments.checkout.outcomes:abandon_payment",
        "give_up_hold": "bookings.payments.checkout.outcomes:release_hold",
        "hear_of_session": "bookings.payments.checkout.outcomes:apply_session",
        "note_opened": "bookings.payments.checkout.outcomes:record_session",
        "receive": "bookings.payments.checkout.outcomes:record_payment",
    },
    "bookings.payments.refunding": {
        "hear_of_refunds": "bookings.payments.refunding:apply_refunds",
        "send": "bookings.payments.refunding:send_refund",
    },
    "bookings.payments.squaring": {
        "for_no_seat": "bookings.payments.seat_sync:amount_without_seat",
        "square": "bookings.payments.seat_sync:sync_payments_with_seats",
        "square_event": "bookings.payments.seat_sync:sync_event_payments",
    },
    "bookings.payments.tasks": {
        "close": "bookings.payments.tasks:expire_session",
        "mail_of_refund": "bookings.payments.tasks:mail_refund_notice",
        "tell_staff": "bookings.payments.tasks:mail_staff",
    },
    "bookings.payments.templatetags.payments": {
        "card_money": "bookings.payments.templatetags.payments:payments_by_booking",
    },
    "bookings.reservations.booking": {
        "MAX_GUESTS": "bookings.reservations.party:MAX_GUESTS",
        "booking_from_form": "bookings.reservations.earlier_bookings:booking_from_form",
        "booking_of": "bookings.reservations.earlier_bookings:booking_of",
        "check_not_booked_again": "bookings.reservations.booking_checks:check_not_booked_again",
        "has_booked_again": "bookings.reservations.booking_checks:has_booked_again",
        "unpaid_hold": "bookings.reservations.earlier_bookings:unpaid_hold",
    },
    "bookings.reservations.changing": {
        "correct": "bookings.reservations.party_changes:correct_party",
        "rename": "bookings.reservations.party_changes:rename_guests",
        "resize": "bookings.reservations.party_changes:resize_party",
    },
    "bookings.reservations.floods": {
        "TIME_TO_SEE_IT_WHOLE": "bookings.reservations.floods:CHECK_DELAY",
        "admit_stranger": "bookings.reservations.floods:check_booking_rate",
        "clear": "bookings.reservations.floods:cancel_suspects",
        "doubt_again": "bookings.reservations.floods:undo_vouching",
        "watch": "bookings.reservations.floods:schedule_flood_check",
    },
    "bookings.reservations.notices": {
        "tell": "bookings.reservations.emails.notices:email_booker",
        "tell_everyone": "bookings.reservations.emails.notices:email_all_bookers",
    },
    "bookings.reservations.storing": {
        "publish": "bookings.reservations.saving:send_booking_webhooks",
        "store": "bookings.reservations.saving:save_with_webhooks_and_refunds",
    },
    "bookings.reservations.tasks": {
        "tell_back_on": "bookings.reservations.tasks:mail_back_on",
        "tell_called_off": "bookings.reservations.tasks:mail_called_off",
        "tell_of_move": "bookings.reservations.tasks:mail_moved",
    },
    "bookings.reservations.till": {
        "Till": "bookings.reservations.payment_hooks:PaymentProvider",
        "takes_cards": "config.replaced:takes_cards",
        "till": "bookings.reservations.payment_hooks:payment_provider",
    },
    "bookings.reservations.views.door": {
        "door": "bookings.reservations.views.door:door_updates",
    },
    "bookings.reservations.views.ticket": {
        "by_key": "bookings.reservations.views.ticket:with_ticket",
        "change": "bookings.reservations.views.change:change",
    },
    "bookings.reservations.waitlist": {
        "fit": "bookings.reservations.waitlist:fit_bookings_to_event",
        "pass_on_when_it_runs_out": "bookings.reservations.waitlist:schedule_expiry",
        "settle": "bookings.reservations.waitlist:advance_waitlist",
        "withdraw": "bookings.reservations.waitlist:withdraw_offer",
    },
    "bookings.rosters.headings": {
        "Holds": "bookings.rosters.headings:ColumnKind",
        "holds": "bookings.rosters.headings:column_kind",
    },
    "bookings.rosters.layout": {"guess_layout": "bookings.rosters.reading:guess_layout"},
    "bookings.rosters.tables": {"BETWEEN_NAMES": "bookings.rosters.values:BETWEEN_NAMES"},
    "config.audit.api": {"urlpatterns": "core.venues.api:urlpatterns"},
    "config.audit.models": {"Deed": "core.audit.models:LogEntry"},
    "config.audit.views": {"DEEDS_TO_A_PAGE": "core.venues.views.log:ENTRIES_TO_A_PAGE"},
    "config.bridge": {
        "BOOKING": "config.server.admission:BOOKING",
        "BOOKING_THREADS": "config.server.admission:BOOKING_THREADS",
        "FIELDS_AFTER_A_FILE": "config.server.bodies:FIELDS_AFTER_A_FILE",
        "LARGEST_UPLOAD": "config.server.bodies:LARGEST_UPLOAD",
        "MEGABYTE": "config.server.bodies:MEGABYTE",
        "MOST_DRAINED": "config.server.bodies:MOST_DRAINED",
    },
    "config.celery": {
        "start_couriers": "config.celery:start_background_queues",
    },
    "config.sample.first_start": {
        "note": "operations.sample.first_start:record_first_start",
    },
    "core.accounts.passes": {
        "spend": "core.accounts.sign_in_links:use_up_pass",
    },
    "core.api.lists": {
        "listed": "core.api.pagination:paginated_response",
    },
    "core.api.parsing": {
        "checked": "core.api.parsing:validated_body",
    },
    "core.api.problems": {
        "handle": "core.api.problems:exception_handler",
    },
    "core.courier": {
        "Courier": "core.background_queue:BackgroundQueue",
        "start_all": "core.background_queue:start_all_queues",
    },
    "core.live.hub": {
        "BACKLOG": "core.live.listeners:BACKLOG",
        "Inbox": "core.live.listeners:Inbox",
    },
    "core.live.relay": {
        "courier": "core.live.relay:publish_queue",
    },
    "core.live.stream": {
        "path_of": "core.live.stream:stream_path",
    },
    "core.live.watch": {
        "Answer": "core.live.readers:Answer",
        "missed": "core.live.catch_up:missed_messages",
        "read": "core.live.readers:run_query",
    },
    "core.offline.keeping": {
        "render_kept": "core.offline.caching:render_for_offline",
    },
    "core.outbox.heartbeats": {
        "NotingScheduler": "core.outbox.heartbeats:HeartbeatScheduler",
    },
    "core.outbox.jobs": {
        "SECONDS_BETWEEN_NUDGES": "core.outbox.jobs:SECONDS_BETWEEN_WAKE_UPS",
        "announce": "core.outbox.jobs:enqueue_listeners",
        "courier": "core.outbox.jobs:wake_up_queue",
        "nudge": "core.outbox.jobs:wake_worker",
    },
    "core.outbox.minding": {
        "Minder": "core.outbox.watchdog:Watchdog",
    },
    "core.outbox.tasks": {"log": "core.outbox.watchdog:log"},
    "core.outbox.running": {
        "failing": "core.outbox.runner:failing_jobs",
        "renew": "core.outbox.runner:renew_lease",
    },
    "core.pictures.storing": {
        "path_of": "core.pictures.storage:picture_path",
        "store": "core.pictures.storage:store_picture",
    },
    "core.players.names": {
        "key_of": "core.players.names:name_key",
        "plain": "core.players.names:search_key",
        "told_apart": "core.players.names:make_distinct",
    },
    "core.sealing": {
        "seal": "core.crypto:encrypt",
        "unseal": "core.crypto:decrypt",
    },
    "core.ui.forms": {
        "bound": "core.ui.forms:bind_form",
        "bound_by": "core.ui.forms:bind_form_for_button",
    },
    "core.venues.access": {
        "Lending": "core.venues.access:HostCheck",
        "find": "core.venues.access:get_for_staff_or_404",
        "lends_host_role": "core.venues.access:register_host_check",
        "open_venue_or_404": "core.venues.access:public_venue_or_404",
    },
    "core.venues.staffing": {"in_words": "config.replaced:role_in_words"},
    "core.venues.deeds": {
        "ABOUT": "core.venues.access:FOUND",
    },
    "core.venues.unsubscribing": {
        "unsubscribe": "core.venues.views.unsubscribe:unsubscribe",
    },
    "core.webhooks.emitting": {
        "emit": "core.webhooks.emitting:send_webhooks",
        "emit_to": "core.webhooks.emitting:send_webhooks_to",
    },
    "games.houses.forms": {
        "DRAW_AMONG_THE_REST": "games.houses.prize_form:DRAW_AMONG_THE_REST",
        "MAX_PRIZES": "games.houses.limits:MAX_PRIZES",
        "PrizeForm": "games.houses.prize_form:PrizeForm",
        "PrizeForms": "games.houses.prize_form:PrizeForms",
    },
    "games.houses.outlook": {
        "outlook": "games.houses.preview:preview_house",
    },
    "games.nights.api.nights": {
        "answer": "games.nights.api.nights:night_response",
    },
    "games.nights.api.tables": {
        "answer": "games.nights.api.tables:table_response",
    },
    "games.nights.bells": {
        "follow_bell": "games.nights.play.bells:apply_bell_change",
        "wake_clock": "games.nights.play.bells:schedule_clock",
    },
    "games.nights.choosing": {
        "choose_rules_from": "games.nights.hosting.rule_changes:choose_rules_for_this_and_later",
    },
    "games.nights.corrections": {
        "Desk": "games.nights.hosting.corrections:TableCorrection",
        "desk_at": "games.nights.hosting.corrections:correcting_table",
    },
    "games.nights.describing": {
        "Json": "games.nights.display.types:Json",
        "pad_state": "games.nights.display.pad:pad_state",
        "whole_table": "games.nights.display.state:full_table_state",
    },
    "games.nights.facts": {
        "load_seatings": "games.nights.storage.seats:load_seatings",
        "played_rounds": "games.nights.storage.queries:played_rounds",
        "set_out_tables": "games.nights.storage.seats:create_tables",
        "store_seating": "games.nights.storage.seats:store_seating",
    },
    "games.nights.finding": {
        "Letting": "games.nights.access:CorrectionCheck",
        "corrects_only": "games.nights.access:is_outside_corrector",
        "host_at": "games.nights.access:staff_user_at",
        "in_play": "games.nights.access:load_table_in_play",
        "keyed_table": "games.nights.access:table_by_key_or_404",
        "lets_correct": "games.nights.access:register_correction_check",
    },
    "games.nights.late": {
        "Batch": "games.nights.hosting.late_entries:LateBatch",
        "batches": "games.nights.hosting.late_entries:late_batches",
        "counting_round": "games.nights.hosting.late_entries:round_to_count_in",
    },
    "games.nights.locks": {
        "nights": "games.nights.storage.queries:nights",
        "started_nights": "games.nights.storage.queries:started_nights",
        "table_with_its_night": "games.nights.storage.queries:table_with_its_night",
        "whole_night": "games.nights.storage.queries:night_by_id",
    },
    "games.nights.offers": {
        "Offer": "games.nights.house.choices:RulesChoice",
        "offers_at": "games.nights.house.choices:rules_choices",
    },
    "games.nights.prompts": {
        "entry_label": "games.nights.display.labels:entry_label",
        "outcome_text": "games.nights.display.labels:outcome_text",
    },
    "games.nights.models": {"Change": "core.audit.models:LogEntry"},
    "games.nights.record": {
        "record": "config.replaced:record_for_night",
    },
    "games.nights.refusals": {
        "by_the_rules": "games.nights.rule_errors:refusing_rule_errors",
    },
    "games.nights.running": {
        "publish_end": "games.nights.hosting.rounds:send_finished_webhook",
        "results_changed": "games.nights.hosting.rounds:announce_results",
        "take_back": "games.nights.hosting.rounds:take_back_round",
    },
    "games.nights.scoring": {
        "enter": "games.nights.play.scoring:enter_tap",
    },
    "games.nights.starting": {
        "enrol": "games.nights.hosting.starting:enroll",
    },
    "games.nights.streams": {
        "BELL": "games.nights.live.messages:BELL",
        "NIGHT": "games.nights.live.messages:NIGHT",
        "NightStreams": "games.nights.live.source:NightStreams",
        "night_changed": "games.nights.live.broadcast:save_and_refresh_pages",
        "signal": "games.nights.live.broadcast:save_and_broadcast",
        "table_changed": "games.nights.live.broadcast:save_and_broadcast_table",
    },
    "games.nights.taps": {
        "Call": "games.nights.play.taps:TableCommand",
    },
    "games.nights.views.desk": {
        "table_desk": "games.nights.views.corrections:table_page",
    },
    "games.nights.wording": {
        "OUTCOMES": "games.nights.house.words:OUTCOMES",
        "Question": "games.nights.house.questions:Question",
        "TARGETS": "games.nights.house.words:TARGETS",
        "outcome_word": "games.nights.house.words:outcome_word",
        "owed_after_bell": "games.nights.house.words:owed_after_bell",
        "preset_blurbs": "games.nights.house.questions:preset_blurbs",
        "questions": "games.nights.house.questions:questions",
        "target_word": "games.nights.house.words:target_word",
    },
    "games.paper.keying": {
        "doubts": "games.paper.card_entry:warnings_about",
    },
    "games.paper.views.printing": {
        "printed": "games.paper.views.printing:print_page",
    },
    "games.prizes.views": {
        "settle_award": "games.prizes.views:decide_award",
    },
    "games.rules.prizes": {
        "count_in": "games.rules.leaders:count_in",
        "leaders": "games.rules.leaders:leaders",
    },
    "games.rules.reading": {
        "listed": "games.rules.validation:list_of",
        "shown": "games.rules.validation:quoted",
        "whole": "games.rules.validation:whole_number",
        "wholes": "games.rules.validation:whole_numbers",
    },
    "league.history.erasing": {
        "check_meant": "league.history.erasing:check_confirmation",
    },
    "league.history.summarising": {
        "summarise": "league.history.summaries:store_summaries",
    },
    "league.imports.layout": {
        "guess_layout": "league.imports.reading:guess_layout",
        "names_down_the_side": "league.imports.reading:names_down_the_side",
    },
    "league.imports.reading": {
        "AWAY": "league.imports.rows:AWAY",
        "A_MARK": "league.imports.rows:A_MARK",
        "A_RECORD": "league.imports.rows:A_RECORD",
        "A_SUM": "league.imports.rows:A_SUM",
        "SHOWN": "league.imports.rows:SHOWN",
        "GAPS": "league.imports.nights:GAPS",
        "MAX_NIGHTS": "league.imports.nights:MAX_NIGHTS",
    },
    "league.people.duplicates": {"A_TYPO_APART": "core.players.likeness:A_TYPO_APART"},
    "league.imports.importing": {
        "Outlook": "league.imports.importing:ImportPreview",
        "outlook": "league.imports.importing:preview_import",
        "take_back": "league.imports.importing:undo_import",
    },
    "league.imports.oddities": {
        "Oddity": "league.imports.unlikely_figures:UnlikelyFigure",
        "oddities": "league.imports.unlikely_figures:find_unlikely_figures",
    },
    "league.leagues.access": {
        "find_in_league": "league.leagues.access:get_for_admin_or_404",
    },
    "league.leagues.forms": {
        "venue_meant": "league.leagues.forms:find_venue",
    },
    "league.leagues.founding": {
        "found_league": "league.leagues.administration:create_league",
        "record": "config.replaced:record_for_league",
    },
    "league.leagues.models": {"Change": "core.audit.models:LogEntry"},
    "league.people.roll": {
        "roll_of": "league.people.directory:directory_of",
    },
    "league.seasons.honours": {
        "Honour": "league.seasons.honors:Honor",
    },
    "league.seasons.planning": {
        "follow_a_copy": "league.seasons.planning:copy_season_membership",
    },
    "league.seasons.ranking": {
        "table": "league.seasons.ranking:rank_players",
    },
    "league.seasons.standings": {
        "work_out": "league.seasons.standings:compute_table",
    },
    "league.seasons.views.season": {"run_season": "league.seasons.views.running:run_season"},
}

# By the module that a class is in now: "Class.former_method", and the method's name now.
# A queryset's method needs a second line for the manager that copies it.
METHODS: dict[str, dict[str, str]] = {
    "bookings.events.models": {
        "Event.objects.on": "not_cancelled",
        "EventQuerySet.on": "not_cancelled",
    },
    "bookings.payments.models": {"Promo.taken_off": "discounted_price"},
    "bookings.reservations.models": {
        "Booking.is_live": "is_confirmed",
        "Ticket.objects.whole": "with_related",
        "TicketQuerySet.whole": "with_related",
    },
    "bookings.payments.provider": {
        "StripeProvider.square": "sync_with_seats",
    },
    "bookings.reservations.payment_hooks": {
        "PaymentProvider.square": "sync_with_seats",
    },
    "core.audit.models": {"LogEntry.what": "text"},
    "core.outbox.watchdog": {
        "Watchdog.mind": "start_watching",
    },
    "core.venues.models": {
        "Venue.takes_cards": "takes_card_payments",
    },
}
