"""What the passing of time does to rounds that last days."""
