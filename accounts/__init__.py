"""Users, players and the audit trail."""
