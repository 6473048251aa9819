"""Stands in for ssh: `python relay.py COMMAND...` runs a driver as if on another machine.

The driver gets none of the runner's variables, is not among the relay's descendants, and finds no
file at any path that the runner names. As with ssh, a crash shows only as the relay's status.
"""

import os
import re
import subprocess
import sys
import threading

OUR_PATH = re.compile(rb'"(model|file)":"/')


def start_elsewhere(command):
    """Returns the driver's stdin, and a pipe that gives its status. Its output is the relay's."""
    (requests, to_driver), (from_keeper, status) = os.pipe(), os.pipe()
    if os.fork() == 0:
        if os.fork() == 0:
            os.close(to_driver)
            environment = {"OPENBLAS_NUM_THREADS": "1", "TMPDIR": os.environ["DEVICE_FOLDER"]}
            ended = subprocess.call(command, stdin=requests, env=environment, cwd="/")
            os.write(status, b"255" if ended else b"0")
        os._exit(0)
    os.wait()
    os.close(status)
    return to_driver, from_keeper


def forward(to_driver):
    with os.fdopen(to_driver, "wb") as driver, os.fdopen(0, "rb") as runner:
        for line in runner:
            driver.write(OUR_PATH.sub(rb'"\1":"/not-on-this-device/', line))
            driver.flush()


if __name__ == "__main__":
    to_driver, from_keeper = start_elsewhere(sys.argv[1:])
    threading.Thread(target=forward, args=[to_driver], daemon=True).start()
    os._exit(int(os.read(from_keeper, 3)))
