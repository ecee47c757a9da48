"""The work done outside requests: by Celery, or by a thread when there is no broker."""
