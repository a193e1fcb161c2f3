"""Read-only SQL over ordinary tables, which are filled from the index on first use."""
