"""Draws, fixtures and standings: pure functions of a competition and its stored games."""
