"""On the PYTHONPATH of a process under test, and so of its children: notes each file written, and refuses
and notes each connection or name look-up."""

import json
import os
import sys

REACHING_OUT = ("connect", "sendto", "sendmsg", "getaddrinfo", "gethostbyname", "gethostbyaddr")
WRITING = os.O_WRONLY | os.O_RDWR
notes = os.open(os.environ["WATCH_NOTES"], os.O_WRONLY | os.O_APPEND | os.O_CREAT)


def note(*what):
    os.write(notes, f"{json.dumps(what, default=repr)}\n".encode())


def watch(event, arguments):
    if event == "open" and arguments[2] & WRITING and not isinstance(arguments[0], int):
        note("wrote", os.fsdecode(arguments[0]))
    elif event.removeprefix("socket.") in REACHING_OUT:
        if event == "socket.getaddrinfo" and arguments[0] in (None, "0.0.0.0", "127.0.0.1"):
            return  # an address to listen on, and no name
        note("reached out", event, arguments)
        raise ConnectionRefusedError("this test allows no network")


note("started", sys.orig_argv[-1])
sys.addaudithook(watch)
