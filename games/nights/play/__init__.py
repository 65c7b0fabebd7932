"""Handles what happens during a round: taps and bells."""
