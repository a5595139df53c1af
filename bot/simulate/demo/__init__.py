"""An embedded mail server and simulated contestants."""
