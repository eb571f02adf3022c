"""One command, in order: matched, judged, worded, committed, and shown as a turn."""
