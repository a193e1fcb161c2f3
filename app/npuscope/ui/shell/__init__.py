"""The window around the panels: menus, bars, layout, opening and workspaces."""
