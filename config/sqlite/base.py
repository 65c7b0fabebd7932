"""This is Django's SQLite backend, made able to prefetch more than 1,000 related rows."""

from django.db.backends.sqlite3 import base, features


class DatabaseFeatures(features.DatabaseFeatures):
    # Without this, Django writes a foreign key's prefetch as one OR for each row, and SQLite
    # refuses an expression that deep. With it, that is a plain IN. No key here has several columns.
    supports_tuple_lookups = True


class DatabaseWrapper(base.DatabaseWrapper):
    features_class = DatabaseFeatures
