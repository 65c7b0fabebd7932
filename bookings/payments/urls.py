"""Route the pages of card payments, and Stripe's webhook."""

from django.urls import path

from bookings.payments.views import buyer, staff, webhook

urlpatterns = [
    path("pay/<slug:key>/", buyer.checkout, name="checkout"),
    path("pay/<slug:key>/done/", buyer.paid, name="paid"),
    path("pay/<slug:key>/back/", buyer.backed_out, name="backed_out"),
    path("receipt/<slug:key>/", buyer.receipt, name="receipt"),
    path("stripe/<uuid:account_id>/", webhook.webhook, name="stripe_webhook"),
    path("manage/v/<slug:slug>/cards/", staff.card_payments, name="card_payments"),
    path("manage/v/<slug:slug>/promo-codes/", staff.promo_codes, name="promo_codes"),
    path("manage/payment/<uuid:payment_id>/", staff.one_payment, name="payment"),
]
