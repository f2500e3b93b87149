"""The one-time conversion of a Llama-family scorer to fused int8 ONNX. It runs in its own process."""
