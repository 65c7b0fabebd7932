"""These pages let someone follow a venue, and confirm that or stop it."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from core.limits.networks import network_of
from core.limits.rates import FOLLOWS_FROM_A_NETWORK
from core.ui.forms import bind_form, refusals_shown_on
from core.venues.models import Venue
from league.regulars.following import ask_to_follow, set_following
from league.regulars.forms import FollowForm
from league.regulars.models import Follower


def follow(request: HttpRequest, slug: str) -> HttpResponse:
    """Take an address. The answer is the same for any, so it tells nobody who follows."""
    venue = get_object_or_404(Venue, slug=slug, is_private=False)
    form = bind_form(FollowForm, request)
    if form.is_valid():
        with refusals_shown_on(form):
            FOLLOWS_FROM_A_NETWORK.spend(network_of(request))
            ask_to_follow(venue, form.cleaned_data["email"])
    return render(request, "regulars/follow.html", {"venue": venue, "form": form})


@never_cache
def following(request: HttpRequest, key: str) -> HttpResponse:
    """Show the button that confirms. Opening the link does nothing, since mail scanners do that."""
    follower = get_object_or_404(Follower.objects.select_related("venue"), key=key)
    if follower.venue.is_private:
        raise Http404
    if request.method == "POST":
        set_following(follower, "confirm" in request.POST)
        return redirect(follower)
    is_out = follower.venue.unsubscribed.filter(email=follower.email).exists()
    follows = follower.confirmed_at and not is_out
    context = {"venue": follower.venue, "email": follower.email, "follows": follows}
    return render(request, "regulars/following.html", context)
