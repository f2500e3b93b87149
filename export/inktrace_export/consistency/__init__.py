"""Makes and measures what the second opinion needs: its word vectors and its rules."""
