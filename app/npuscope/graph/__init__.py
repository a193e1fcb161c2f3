"""CANN GE graphs and launch graphs: read, edit, link to a profile, fold and lay out."""
