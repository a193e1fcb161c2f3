"""Many ranks: what each comes down to, and how they differ."""
