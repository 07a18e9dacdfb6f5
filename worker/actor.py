"""Who runs a command, for the audit trail."""

import os
import pwd


def local_actor() -> str:
    """The system account, and whoever used `sudo` to become it. The prefix keeps it apart from the pages' accounts."""
    try:
        name = pwd.getpwuid(os.getuid()).pw_name
    except KeyError:
        name = str(os.getuid())
    caller = os.environ.get("SUDO_USER")
    return f"os:{name} (sudo by {caller})" if caller else f"os:{name}"
