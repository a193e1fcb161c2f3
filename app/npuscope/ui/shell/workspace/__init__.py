"""Keeps what the user added to a capture, and passes it to colleagues."""
