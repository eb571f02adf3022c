"""The display service: pages, the HTTP API and printables."""
