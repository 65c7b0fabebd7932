"""Route the pages of a price list, its questions and its gifts."""

from django.urls import path

from bookings.price_lists.views import giving, price_list, questions

urlpatterns = [
    path("e/<uuid:event_id>/give/", giving.give, name="give"),
    path("manage/e/<uuid:event_id>/price-list/", price_list.price_list, name="price_list"),
    path("manage/e/<uuid:event_id>/questions/", questions.questions, name="questions"),
    path("manage/e/<uuid:event_id>/order-totals/", questions.order_totals, name="order_totals"),
]
