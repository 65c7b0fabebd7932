"""This app handles accounts, signing in by emailed code, API tokens and the site's owner."""
