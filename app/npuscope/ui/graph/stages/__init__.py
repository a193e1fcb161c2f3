"""The Stages tab, and what carries over from one stage to the next."""
