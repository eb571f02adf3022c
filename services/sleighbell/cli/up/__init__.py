"""`sleighbell up`: starts the servers and the services, and keeps them running."""
