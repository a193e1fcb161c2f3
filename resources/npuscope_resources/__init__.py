"""Icons and other data files of npuscope."""
