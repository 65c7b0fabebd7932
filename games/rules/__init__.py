"""The rules of bunco as a pure library: no Django, no clock, no I/O, no global random state.

Frozen values go in, and a new value or a `RuleError` comes out. `docs/rules.md` describes the game.
"""
