"""The second opinion, DetectGPT-SC: hide sentences, let a chat model guess them, and compare."""
