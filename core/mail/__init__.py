"""Writing mail, and getting it to a mail server if the site has one."""
