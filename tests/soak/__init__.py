"""Simulated people play whole games with real dice, and the table must keep up with them."""
