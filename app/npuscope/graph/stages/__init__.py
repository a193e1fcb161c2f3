"""What the compiler did: two graphs compared, and a node followed through the stages of a dump."""
