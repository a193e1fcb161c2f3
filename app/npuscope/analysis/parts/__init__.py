"""Time by the parts of the model: phases, modules, operators and kernels."""
