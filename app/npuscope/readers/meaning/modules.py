"""How profilers name the modules of a model."""

MODULE_CALL = "nn.Module: "
"""Before the class and the number of its instance."""


def module_named(slice_name: str) -> str:
    return slice_name.removeprefix(MODULE_CALL) or "Module"
