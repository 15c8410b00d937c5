"""Trains the reader on simulated scenes. Needs the `training` extra; the kiosk does not."""
