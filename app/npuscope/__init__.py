"""npuscope."""
