"""All of Croupier on one machine, with no set-up: embedded servers, and a supervisor for its processes."""

# Where `up` and `demo` leave the addresses and generated secrets of their embedded servers, for other commands.
EMBEDDED_SETTINGS_FILE = "settings.json"
