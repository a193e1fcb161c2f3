"""The launch graph: the kernels of a capture, in the order in which they were launched."""
