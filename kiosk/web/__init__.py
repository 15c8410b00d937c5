"""The phones' web server, in a process of its own. It knows nothing of the game, and has no files.

It talks to the kiosk in lines of JSON, on its standard input and output.
"""
