"""What a painter has been asked to draw."""

from kiosk.ui.painter import Painter


def texts_in(painter):
    """Their details start with the words and the type's size in pixels."""
    return [call for call in painter.calls if call.draw is Painter._draw_text]
