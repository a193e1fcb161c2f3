"""The Idle tab: the gaps between a device's kernels, and their causes."""
