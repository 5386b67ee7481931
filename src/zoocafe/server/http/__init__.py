"""HTTP and the WebSocket, on Starlette."""
