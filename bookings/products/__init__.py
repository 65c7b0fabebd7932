"""Holds what an event with a price list sells: kinds of ticket, extras and raffles."""
