"""Give reservations their payment provider, which takes card payments through Stripe."""

from bookings.payments.checkout.sessions import back_out, check_out, hand_back, readdress
from bookings.payments.kept_money import kept_for, seats_kept, with_kept_money
from bookings.payments.lines import paid_by_earlier_bookers
from bookings.payments.promos import apply_code, check_code, has_codes, price_with_code, remove_code
from bookings.payments.seat_sync import sync_payments_with_seats
from bookings.payments.wording import money_words, refunds_so_far, why_she_owes


class StripeProvider:
    readdress = staticmethod(readdress)
    hand_back = staticmethod(hand_back)
    paid_by_earlier_bookers = staticmethod(paid_by_earlier_bookers)
    kept_for = staticmethod(kept_for)
    seats_kept = staticmethod(seats_kept)
    with_kept_money = staticmethod(with_kept_money)
    money_words = staticmethod(money_words)
    refunds_so_far = staticmethod(refunds_so_far)
    why_she_owes = staticmethod(why_she_owes)
    check_code = staticmethod(check_code)
    has_codes = staticmethod(has_codes)
    apply_code = staticmethod(apply_code)
    remove_code = staticmethod(remove_code)
    price_with_code = staticmethod(price_with_code)
    check_out = staticmethod(check_out)
    back_out = staticmethod(back_out)
    sync_with_seats = staticmethod(sync_payments_with_seats)
