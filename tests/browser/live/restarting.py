"""A server that comes back at the address where its pages left it."""

from contextlib import contextmanager, suppress

import httpx

from tests.support.processes import quick_environment, running, spare_migrating, wait_until


@contextmanager
def serving_on(port, data):
    """It ends by being killed."""

    def answers():
        with suppress(httpx.TransportError):
            return httpx.get(f"http://127.0.0.1:{port}/healthz", trust_env=False).is_success

    environment = quick_environment(data)
    spare_migrating(environment)
    with running("serve", "--port", str(port), environment=environment):
        wait_until(answers)
        yield
