"""The one way in: from paths and a choice to ranks, graphs and problems."""
