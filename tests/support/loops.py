import asyncio
from concurrent.futures import ThreadPoolExecutor


def awaited(coroutine):
    # A browser's driver may have left a loop running on this thread.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()
