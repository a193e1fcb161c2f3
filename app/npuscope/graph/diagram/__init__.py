"""What the panel shows of a graph: boxes and links, after nodes are folded and hidden."""
