"""Wires the table, the screens and the hardware together, and runs them."""
