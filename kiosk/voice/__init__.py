"""The spoken caller: what it says, its recordings, and how they are made."""
