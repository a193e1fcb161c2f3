"""The lower half of the Kernels page: one group's charts, and the tree of operators."""
