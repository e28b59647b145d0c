"""Runs a command, and writes its seconds, peak kilobytes and exit status to a file.

A child's peak memory starts at its parent's, so the parent has to be as small as this script.
"""

import os
import sys
import time

if __name__ == "__main__":
    figures, *command = sys.argv[1:]
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawnp(command[0], command, os.environ), 0)
    seconds = time.perf_counter() - start
    with open(figures, "w") as file:  # noqa: PTH123
        print(seconds, usage.ru_maxrss, os.waitstatus_to_exitcode(status), file=file)
