"""Set the scene of a night that is keyed in, with a $5 stake."""

from dataclasses import replace
from datetime import timedelta

from django.utils import timezone

from bookings.reservations.checkin import guest_list
from core.audit.models import ready_to_read
from core.outbox.runner import run_due
from games.nights.hosting.rule_changes import choose_rules
from games.nights.house import House
from games.nights.models import Card as StoredCard
from games.nights.models import Night
from games.paper.card_entry import key_in
from games.rules.cards import Card
from games.rules.prizes import Category, Prize, PrizeList
from league.reports.ledger import ledger_of
from tests.games.pages import Page

POT = PrizeList((Prize(Category.MOST_WINS, share=100),), stake=500)


class PaperNight:
    """Ana has the most wins, and everyone else has three."""

    def __init__(self, cast, cards=7, prizes=POT, days=0):
        starts_at = timezone.now() + timedelta(days=days)
        self.cast, self.event = cast, cast.event(12, 8, starts_at=starts_at)
        choose_rules(self.event, replace(House.of(self.event), prizes=prizes))
        self.players = [each.player for each in guest_list(self.event)]
        self.ana, self.bo = self.players[:2]
        if cards:
            self.key_in(cards)

    def key_in(self, count, **others):
        cards = dict.fromkeys(self.players[:count], Card(3, 3)) | {self.ana: Card(4, 2)}
        cards |= {getattr(self, name): card for name, card in others.items()}
        key_in(self.event, {who: each for who, each in cards.items() if each}, None, by=self.user)
        run_due()

    @property
    def user(self):
        return self.cast.host.user

    @property
    def night(self):
        return Night.objects.get(event=self.event)

    def page(self, path="night/"):
        return Page(self.cast.host, f"/manage/e/{self.event.pk}/{path}")

    def award(self):
        return self.cast.host.get(f"events/{self.event.pk}/awards/").json()["results"][0]

    def shares(self):
        return [(one["amount"], one["paid"], one["handed_over"]) for one in self.award()["shares"]]

    def card(self, player):
        stored = StoredCard.objects.filter(entrant__player=player, entrant__night=self.event.pk)
        return next((each.card for each in stored), None)

    def lines(self):
        """Return the first name, the amount and the cash of each prize line in the ledger."""
        lines = (each for each in ledger_of(self.event).lines if each.kind == "prize")
        return [(each.name.split()[0], each.amount, each.in_cash) for each in lines]

    def log(self):
        return [each.text for each in ready_to_read(self.night.changes.order_by("pk"))]
