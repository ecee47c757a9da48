"""What `test_two_seasons` is played with."""
