"""Two runs, ranks or steps side by side. Every figure is a mean over the chosen steps."""
