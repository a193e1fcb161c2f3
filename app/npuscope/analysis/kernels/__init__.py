"""Which kernels cost most: filters, groups, and the operators that launched them."""
