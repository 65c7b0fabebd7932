"""Provides the house rules editor, which joins the rules of play to the prizes."""
