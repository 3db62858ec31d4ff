"""Where the disk takes `SRC` for `src`, as on Windows and macOS, another letter case gets round no record."""

import os

import pytest

from ruledout.repo import letter_case
from tests.support.claude_hook import ClaudeHook


def test_scopes_and_expired_records_hold_in_any_case(project):
    project.write("src/api/users.ts", "")
    if not (project.root / "SRC").exists():
        pytest.skip("this disk tells letter cases apart")
    project.record("no-yup", rejects=["yup"], scope=["src/api/**"])
    project.record("old", created="2025-12-01", expires_on="2026-01-01")
    hook = ClaudeHook(project)
    assert "src/api/New.ts:1" in hook.write("SRC/Api/New.ts", 'import "yup";\n').denial
    assert "expired" in hook.read(".DECISIONS/2025-12-01-OLD.md").denial


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege there")
def test_only_the_case_of_the_part_that_exists_is_taken_from_the_system(tmp_path, monkeypatch):
    """Links stand in for macOS, which answers with its own name for what was opened."""
    base = tmp_path.resolve()
    (base / "src").mkdir()
    for name in ("SRC", "other"):
        if not (base / name).exists():
            (base / name).symlink_to("src")
    monkeypatch.setattr(letter_case, "_ask_the_system", lambda _path: str(base / "src"))
    assert letter_case.as_on_disk(f"{base}/SRC/New/a.ts") == f"{base}/src/New/a.ts"
    assert letter_case.as_on_disk(f"{base}/other/a.ts") == f"{base}/other/a.ts"
