"""Implements the rules of bunco as a pure library.

It uses no Django, clock, I/O or global random state. Frozen values go in, and a new value or a
`RuleError` comes out. `docs/rules.md` describes the game.
"""
