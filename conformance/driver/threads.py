"""Making requests on other threads: in turn on named ones, or at once in lanes."""

import threading
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

Message = dict[str, Any]
Answer = Callable[[Message], Message]


class NamedThreads:
    def __init__(self) -> None:
        self._threads: dict[str, ThreadPoolExecutor] = defaultdict(lambda: ThreadPoolExecutor(1))

    def answer_on(self, name: str, answer: Answer, request: Message) -> Message:
        return self._threads[name].submit(answer, request).result()

    def end(self) -> None:
        while self._threads:
            self._threads.popitem()[1].shutdown()


def answer_together(answer: Answer, lanes: list[list[Message]]) -> list[list[Message]]:
    start = threading.Barrier(len(lanes))

    def follow(lane: list[Message]) -> list[Message]:
        start.wait()
        replies = []
        for request in lane:
            replies.append(answer(request))
            if replies[-1]["status"] != "ok":
                break
        return replies

    with ThreadPoolExecutor(len(lanes)) as threads:
        return list(threads.map(follow, lanes))
