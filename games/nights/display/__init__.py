"""Turns a loaded round into the words and JSON that pages show. Nothing here writes."""
