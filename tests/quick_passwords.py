"""The real settings, for a server whose test signs many people in. Each Argon2 hash takes a third of a second."""

from plantleague.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
