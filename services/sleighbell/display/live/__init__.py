"""The view, from the bus to every screen."""
