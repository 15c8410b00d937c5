"""What the kiosk and the server agree on."""

USUAL_PORT = 8654
HOTSPOT_ADDRESS = "10.42.0.1"
"""The table's own, on the Wi-Fi that `systemd/shipcrew-hotspot` makes."""
MOST_PHONES = 24
REQUESTS_A_SECOND, MOST_IN_A_BURST = 50, 200
"""From any one address."""
MOST_FORM_BYTES = 64_000
CHUNK_BYTES = 192_000
MOST_LINE_BYTES = 2 * CHUNK_BYTES
"""From the server. A chunk is sent in base64."""
HEARTBEAT_SECONDS = 2.0
