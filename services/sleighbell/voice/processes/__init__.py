"""Native engines, kept in processes of their own."""
