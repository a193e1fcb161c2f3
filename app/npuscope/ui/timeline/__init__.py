"""The timeline panel: tracks, slices and counters over a zoomable time axis."""
