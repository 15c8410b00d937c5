"""Draws dice and knows the truth: still scenes for training, and a filmed tray for the demo."""
