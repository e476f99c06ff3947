"""How much and how often anyone may ask."""

COMMAND_BYTES = 256_000
UPLOAD_BYTES = 30_000_000
STREAMS = 48
REQUESTS_A_SECOND = 50
BURST = 300
