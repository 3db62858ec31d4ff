"""Keep one comment on a pull request up to date. The GitHub Action runs this with the report's file.

It never fails the job: a fork's token cannot write, and the job summary holds the same report.
"""

import json
import os
import sys
from http.client import HTTPException
from itertools import count
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from ruledout.check.github import workflow_command
from ruledout.check.markdown import ALL_QUIET
from ruledout.locales.translation import tr
from ruledout.repo.state import fingerprint

_PAGE = 100


def main(report_file: str) -> None:
    try:
        _post(Path(report_file).read_text("utf-8"))
    except (OSError, ValueError, HTTPException) as error:
        if isinstance(error, HTTPError) and error.code in (401, 403, 404):
            message = tr(
                "No comment was posted: the token cannot write one. Unless this is a fork, grant "
                "`pull-requests: write`. The report is in the job summary."
            )
        else:
            message = tr("No comment was posted: {cause}. The report is in the job summary.", cause=error)
        print(workflow_command("notice", message))


def _post(report: str) -> None:
    # Each package of a monorepo that is checked keeps its own comment.
    marker = f"<!-- ruledout check {fingerprint(os.environ['CHECKED_FOLDER'])} -->"
    issues = f"repos/{os.environ['GITHUB_REPOSITORY']}/issues"
    comments = f"{issues}/{int(os.environ['PULL_REQUEST'])}/comments"
    body = f"{marker}\n{report}"
    ours = _find(comments, marker)
    if ours is None:
        if ALL_QUIET not in report:
            _call("POST", comments, {"body": body})
    elif ours["body"].strip() != body.strip():
        _call("PATCH", f"{issues}/comments/{int(ours['id'])}", {"body": body})


def _find(comments: str, marker: str) -> dict[str, Any] | None:
    for page in count(1):
        listed: list[dict[str, Any]] = _call("GET", f"{comments}?per_page={_PAGE}&page={page}")
        for comment in listed:
            if (comment.get("body") or "").startswith(marker) and _is_ours(comment.get("user") or {}):
                return comment
        if len(listed) < _PAGE:
            break
    return None


def _is_ours(author: dict[str, Any]) -> bool:
    """Tell whether this token wrote a comment. Anyone can paste the marker into one of their own."""
    if author.get("type") != "User":
        return True
    try:
        return bool(_call("GET", "user")["login"] == author["login"])
    except HTTPError:  # a workflow's token is no user
        return False


def _call(method: str, path: str, body: object = None) -> Any:
    request = Request(
        f"{os.environ['GITHUB_API_URL']}/{path}",
        method=method,
        data=None if body is None else json.dumps(body).encode(),
        headers={"Accept": "application/vnd.github+json", "Content-Type": "application/json"},
    )
    request.add_unredirected_header("Authorization", f"Bearer {os.environ['COMMENT_TOKEN']}")
    with urlopen(request, timeout=30) as response:
        return json.load(response)


if __name__ == "__main__":
    main(sys.argv[1])
