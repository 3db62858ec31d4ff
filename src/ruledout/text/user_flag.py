"""Make the commands that a hint names act on personal records, so that no hint needs a second wording."""

import re

TAKE_THE_FLAG = "rule add reject forbid list show why edit compile stale review renew retire accept".split()
"""The commands on which `--user` chooses the personal records."""


def with_user_flag(hint: str) -> str:
    return re.sub(rf"\bruledout ({'|'.join(TAKE_THE_FLAG)})(?![\w-]| --user)", r"\g<0> --user", hint)
