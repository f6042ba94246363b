"""A second Tallymark process: prints the URL, and stays attached until its input closes or it gets Ctrl-C.

Arguments: the data folder, then optionally a bin folder and the user to become.
"""

import os
import pwd
import signal
import sys
from pathlib import Path

import psycopg

from tallymark.storage.postgres import PrivateServer, programs

# A shell starts its background jobs with Ctrl-C ignored, and their children inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

data_dir, bin_dir, user = [*sys.argv[1:], "", ""][:3]
if user:
    programs.wheel_bin_dirs()  # Loads the modules it needs now: the user may be unable to read this Python.
    account = pwd.getpwnam(user)
    os.setgroups([])
    os.setgid(account.pw_gid)
    os.setuid(account.pw_uid)

with PrivateServer(Path(data_dir), Path(bin_dir) if bin_dir else None) as server:
    try:
        print(server.url, flush=True)
        sys.stdin.read()
    except KeyboardInterrupt:
        with psycopg.connect(server.url) as connection:
            print(connection.execute("select 'still serving'").fetchone()[0], flush=True)
