"""Route the API's requests about sales at the door, volunteers and cash boxes."""

from django.urls import path

from bookings.door.api import cash_boxes, sales, volunteers

EVENT, BOOKING = "events/<uuid:event_id>/", "bookings/<uuid:booking_id>/"
VOLUNTEER, BOX = f"{EVENT}volunteers/<uuid:volunteer_id>/", f"{EVENT}cash-boxes/<uuid:box_id>/"
urlpatterns = [
    path(f"{EVENT}supporters/", sales.Supporters.as_view()),
    path(f"{BOOKING}bill/", sales.Bill.as_view()),
    path(f"{BOOKING}sales/", sales.Sales.as_view()),
    path(f"{BOOKING}sales/<uuid:sale_id>/undo/", sales.UndoSale.as_view()),
    path(f"{BOOKING}free-chances/", sales.FreeChances.as_view()),
    path(f"{BOOKING}purchases/<uuid:purchase_id>/", sales.OnePurchase.as_view()),
    path(f"{BOOKING}spare-money/use/", sales.UseSpareMoney.as_view()),
    path(f"{BOOKING}spare-money/keep/", sales.KeepSpareMoney.as_view()),
    path(f"{EVENT}volunteers/", volunteers.Volunteers.as_view()),
    path(VOLUNTEER, volunteers.OneVolunteer.as_view()),
    path(f"{VOLUNTEER}link/", volunteers.Link.as_view()),
    path(f"{EVENT}cash-boxes/", cash_boxes.CashBoxes.as_view()),
    path(BOX, cash_boxes.OneCashBox.as_view()),
    path(f"{BOX}counts/", cash_boxes.Counts.as_view()),
]
