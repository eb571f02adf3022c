"""Where sound comes from and goes to: a sound card, a file or a page."""
