"""The view made ready to show: sentences, numbers, colours and actions, as plain values."""
