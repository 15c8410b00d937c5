"""Common first names in the table's three languages. The speller is built from none of them."""

_ENGLISH = """
James John Robert Michael William David Richard Thomas Mark Paul Steve Andrew Peter Chris Daniel
Matthew Kevin Brian George Jack Harry Oliver Ben Sam Tom Dave Mike Luke Ryan Adam Mary Sarah Emma
Susan Karen Lisa Laura Helen Emily Jessica Rachel Claire Amy Kate Lucy Hannah Sophie Olivia Jane
Rebecca Charlotte Megan Grace Linda Julie Nicola Priya Mohammed Liam Sean
"""
_GERMAN = """
Hans Klaus Jürgen Stefan Wolfgang Uwe Lukas Felix Jan Florian Anna Ursula Monika Petra Sabine Julia
Katrin Lena Heike Birgit
"""
_SPANISH = """
José Antonio Manuel Juan Carlos Javier Miguel Pablo Luis Diego María Carmen Ana Isabel Lucía Marta
Elena Pilar Rosa Sofía
"""
FIRST_NAMES = {"en": _ENGLISH.split(), "de": _GERMAN.split(), "es": _SPANISH.split()}
