"""The map of the model: the model tree as nested boxes."""
