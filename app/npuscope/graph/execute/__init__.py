"""Execute graphs: the host steps that run a compute graph, and the tables that describe them."""
