"""Screens that ask for something with three buttons, a keyboard or a finger."""
