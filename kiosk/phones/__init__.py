"""The kiosk's side of the phones: who is let in, what each is shown, and what each may do."""
