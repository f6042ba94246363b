"""Prints the CPU time that the recorder adds to a call: PYTHONPATH=tests/python python -m recorder.overhead"""

import multiprocessing
import os
import statistics
import tempfile
import threading
import time

import dspy
from dspy.lm15 import Message, Request, Response, Usage

from recorder.mocks import TOKEN, MockService
from tallymark import recorder

CALLS, ROUNDS = 2000, 5


class InstantEngine:
    def complete(self, request):
        usage = Usage(input_tokens=100, output_tokens=7)
        return Response(None, request.model, Message.assistant("Paris"), "stop", usage)


def serve(urls):
    urls.put(MockService().url)
    threading.Event().wait()


def microseconds_per_call(call):
    thread, process = time.thread_time(), time.process_time()
    for _ in range(CALLS):
        with recorder.scope(session_id="s1", purpose="check"):
            call()
    assert recorder.flush(60)
    return (time.thread_time() - thread) / CALLS * 1e6, (time.process_time() - process) / CALLS * 1e6


def main():
    os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"
    urls = multiprocessing.Queue()
    multiprocessing.Process(target=serve, args=(urls,), daemon=True).start()
    url = urls.get()
    lm = dspy.LM("custom/instant", engine=InstantEngine(), cache=False)
    request = Request(model=lm.model, system="x" * 4000, messages=(Message.user("Capital?"),))

    def bare_microseconds():
        began = time.thread_time()
        for _ in range(CALLS):
            lm(request)
        return (time.thread_time() - began) / CALLS * 1e6

    bare = statistics.median(bare_microseconds() for _ in range(ROUNDS))
    with tempfile.TemporaryDirectory() as spool:
        assert recorder.start(url, token=TOKEN, spool_dir=spool)
        rounds = [microseconds_per_call(lambda: lm(request)) for _ in range(ROUNDS)]
        recorder.stop()
    for name, times in zip(("calling thread", "whole process"), zip(*rounds, strict=True), strict=True):
        print(f"{name}: +{statistics.median(times) - bare:.0f} µs a call, on {bare:.0f} µs without the recorder")


if __name__ == "__main__":
    main()
