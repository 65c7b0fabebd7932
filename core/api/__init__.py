"""This package holds what every API route shares: errors, lists, parsing and the schema."""
