"""The decisions that the tests of every host share. Each has words that appear nowhere else."""

import time

REASON = "its type inference loses optional fields"
SCOPED_REASON = "floats drifted by a cent in the March invoices"
EXPIRED_WORDS = ("luxon", "zanzibar")
BRIEFING = "what this team has decided and ruled out"


def reject_yup(project):
    project.run("reject", "yup", "--use", "zod", "--why", REASON)


def decide_on_cents(project):
    project.write("billing/total.py", "TOTAL = 0\n")
    project.run("add", "Amounts are integer cents", "--why", SCOPED_REASON, "--scope", "billing/**")


def let_a_rejection_expire(project):
    """Returns its file."""
    project.pass_days(-100)
    project.run("reject", "luxon", "--why", "it mishandled the time zone of Zanzibar")
    (record,) = project.json("list")["records"]
    project.pass_days(100)
    return record["file"]


def traces_of_the_expired(text):
    return [line for line in text.splitlines() if any(word in line.lower() for word in EXPIRED_WORDS)]


def eventually(look):
    """What `look` finds, once a detached process has had time to make it."""
    deadline = time.monotonic() + 60
    while not (found := look()) and time.monotonic() < deadline:
        time.sleep(0.3)
    return found
