from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection

from core.refusal import Refused


def together(*actions):
    """Run the actions at once, each on its own connection. Gives each result, or refusal's code."""
    ready = Barrier(len(actions))

    def run(action):
        try:
            connection.ensure_connection()
            ready.wait(30)
            return action()
        except Refused as refusal:
            return refusal.code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))
