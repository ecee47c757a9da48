"""The outside of the service: settings, commands, the API and the drain."""
