"""Each setting is declared once; the file, `--set`, the menu and the docs follow from that."""
