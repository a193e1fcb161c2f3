"""How far each operator is from the limits of the chip."""
