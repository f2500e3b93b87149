"""One parser for each format that has structure. Only the worker process imports them."""
