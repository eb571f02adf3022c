"""The one understanding of what people say. Typed and spoken words both go through it."""
