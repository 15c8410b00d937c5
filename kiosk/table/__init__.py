"""The table: inputs in, one at a time; announcements and a frozen view out."""
