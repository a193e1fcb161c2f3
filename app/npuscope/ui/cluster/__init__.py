"""The pages on many ranks and on two runs."""
