"""Ways to get about in time: history, steps, slice by slice, drag tools and the touchpad."""
