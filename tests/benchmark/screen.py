"""Timing a program in a pseudo-terminal."""

import subprocess
import time
from contextlib import closing, suppress
from statistics import median
from typing import NamedTuple

import pexpect

from support.terminal import spawn

QUIET = 0.12


class Run(NamedTuple):
    start: float
    enter: float
    memory: float


def settle(child):
    """Read until the screen is still. Returns when the last byte came."""
    last = time.perf_counter()
    with suppress(pexpect.TIMEOUT):
        while child.read_nonblocking(1 << 16, QUIET):
            last = time.perf_counter()
    return last


def wait_for(child, words):
    seen = b""
    while words.encode() not in seen:
        seen += child.read_nonblocking(1 << 16, 10)


def drive(command, first_words, lines, size):
    began = time.perf_counter()
    with closing(spawn(command, size)) as child:
        wait_for(child, first_words)
        child.send("zq")
        wait_for(child, "zq")
        start = time.perf_counter() - began
        child.send("\x7f\x7f")
        settle(child)
        enters = []
        for line, answer in lines:
            child.send(line)
            settle(child)
            began = time.perf_counter()
            child.send("\r")
            wait_for(child, answer)
            enters.append(settle(child) - began)
        kilobytes = subprocess.check_output(["ps", "-o", "rss=", "-p", str(child.pid)])
    return Run(start, median(enters), int(kilobytes) / 1024)
