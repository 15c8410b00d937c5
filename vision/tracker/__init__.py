"""Frames to landings: each die that comes to rest, and how it got there. No rules are known."""
