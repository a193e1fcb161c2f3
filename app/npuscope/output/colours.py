"""The colours that the window and the report share. They differ without red-green vision."""

PART_COLOURS = "#0072b2", "#e69f00", "#a0a0a0"
"""Of computing, communication and idle time."""
PEER_COLOUR = "#a86400"
"""Of sends and receives: a shade of communication, which they are part of."""
SYNTHETIC_COLOUR = "#7a3fd1"
