"""Charts that know nothing of what they show."""
