"""The pages on many ranks."""
