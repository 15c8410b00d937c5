"""The landlord's screens, behind the PIN."""
