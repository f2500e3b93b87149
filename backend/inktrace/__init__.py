"""Inktrace."""
