"""These routes lead to signing in and out, and to the mail and two-factor settings."""

from allauth.account import views as allauth
from django.urls import path

from core.accounts.views import mail, passes, signing_in, two_factor

urlpatterns = [
    path("welcome/<slug:key>/", signing_in.welcome, name="welcome"),
    # allauth links to each of these names. Here they are all the same page.
    *(
        path("sign-in/", signing_in.sign_in, name=name)
        for name in ("account_request_login_code", "account_login", "account_signup")
    ),
    path("sign-in/code/", allauth.confirm_login_code, name="account_confirm_login_code"),
    path("sign-in/second-step/", two_factor.second_step, name="second_step"),
    path("manage/two-factor/", two_factor.two_factor_settings, name="two_factor"),
    path("sign-in/phone/", passes.sign_in_my_phone, name="sign_in_my_phone"),
    path("sign-in/phone/<slug:key>/", passes.use_pass, name="use_pass"),
    path("manage/mail/", mail.mail_settings, name="mail_settings"),
    path("sign-out/", signing_in.sign_out, name="sign_out"),
]
