"""Chances and best play. Every rule comes from the engine; none is written again here."""
