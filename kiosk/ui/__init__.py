"""The screens, drawn with pygame."""
