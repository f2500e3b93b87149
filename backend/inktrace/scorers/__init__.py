"""Causal language models that turn words into waves and hidden states."""
