"""Ways to get about in time: history, steps, slice by slice, stretches and the touchpad."""
