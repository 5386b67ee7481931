"""HTTP and the WebSocket, on FastAPI."""
