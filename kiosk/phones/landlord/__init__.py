"""The pages that only the landlord's phone is given."""
