"""The collectives: how long each was exposed, and what it moved."""
