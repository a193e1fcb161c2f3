"""How a kernel came to run, and where else a slice leads."""
