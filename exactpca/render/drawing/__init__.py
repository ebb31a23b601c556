"""Figures in print. `layout` places every shape once; the other modules spell the shapes."""
