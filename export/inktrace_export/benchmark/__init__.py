"""Speed and memory, measured side by side with what the published detectors do."""
