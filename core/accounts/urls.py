from allauth.account import views as allauth
from django.urls import path

from core.accounts import views

urlpatterns = [
    path("welcome/<slug:key>/", views.welcome, name="welcome"),
    # allauth links to each of these names. Here they are all the same page.
    *(
        path("sign-in/", views.sign_in, name=name)
        for name in ("account_request_login_code", "account_login", "account_signup")
    ),
    path("sign-in/code/", allauth.confirm_login_code, name="account_confirm_login_code"),
    path("sign-out/", views.sign_out, name="sign_out"),
]
