"""Card sets, editions, the ownership ledger and resting cycles."""
