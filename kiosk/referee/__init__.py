"""Landings and the game in; rival accounts of what happened out. Pure."""
