"""The dice service: fair, repeatable throws."""
