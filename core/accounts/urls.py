from allauth.account import views as allauth
from django.urls import path

from core.accounts import mail_views, pass_views, two_factor_views, views

urlpatterns = [
    path("welcome/<slug:key>/", views.welcome, name="welcome"),
    # allauth links to each of these names. Here they are all the same page.
    *(
        path("sign-in/", views.sign_in, name=name)
        for name in ("account_request_login_code", "account_login", "account_signup")
    ),
    path("sign-in/code/", allauth.confirm_login_code, name="account_confirm_login_code"),
    path("sign-in/second-step/", two_factor_views.second_step, name="second_step"),
    path("manage/two-factor/", two_factor_views.two_factor_settings, name="two_factor"),
    path("sign-in/phone/", pass_views.sign_in_my_phone, name="sign_in_my_phone"),
    path("sign-in/phone/<slug:key>/", pass_views.use_pass, name="use_pass"),
    path("manage/mail/", mail_views.mail_settings, name="mail_settings"),
    path("sign-out/", views.sign_out, name="sign_out"),
]
