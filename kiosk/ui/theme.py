"""The colours."""

Colour = tuple[int, int, int]

NIGHT = (7, 18, 33)
DEEP = (9, 30, 50)
PANEL = (17, 39, 63)
RAISED = (33, 68, 102)
WATER = (13, 74, 104)
FADED = (92, 126, 158)
MIST = (166, 188, 208)
CHALK = (246, 240, 224)
BRASS = (255, 200, 74)
GREEN = (104, 218, 152)
CORAL = (255, 136, 112)
RED = (190, 52, 48)
OAK = (128, 76, 40)
TAR = (54, 32, 20)
INK = (16, 20, 26)
