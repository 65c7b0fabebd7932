"""This app writes mail, and gets it to a mail server if the site has one."""
