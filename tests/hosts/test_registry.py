"""What every host in the registry must have, so that a new one is told what it lacks."""

from pathlib import Path

import pytest

from ruledout.context.block import END, START, instruction_files
from ruledout.hosts import registry
from ruledout.hosts.wiring import HOOK
from ruledout.repo.root import find_repo

PACKAGES = {file.parent.name: file.parent for file in Path(registry.__file__).parent.glob("*/wiring.py")}


def test_every_package_is_listed():
    assert {host.replace("-", "_") for host in registry.HOSTS} == set(PACKAGES)


@pytest.mark.parametrize("name", registry.HOSTS)
def test_a_hosts_line_agrees_with_its_package(name, tmp_path):
    host, wiring, package = registry.HOSTS[name], registry.wiring_of(name), PACKAGES[name.replace("-", "_")]
    kinds = {entry.kind for settings in wiring.for_repo(str(tmp_path)) for entry in settings.entries}
    assert host.has_hooks == (HOOK in kinds) == (package / "payloads.py").exists()
    assert host.has_transcripts == (package / "transcript.py").exists()
    for file in wiring.instruction_files:
        (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / file).write_text(f"{START}\n{END}\n")
        assert file in instruction_files(find_repo(str(tmp_path))), "`sync` would not find the block there"


def test_sync_finds_a_block_in_a_new_hosts_file_and_leaves_other_files_alone(project):
    project.write(".ruledout.toml", "max_context_records = 5\n")
    project.write("QWEN.md", f"{START}\n{END}\n")
    project.write("CHANGELOG.md", b"caf\xe9\n")
    example = project.write("README.md", f"```\n{START}\n{END}\n```\n").read_bytes()
    project.run("reject", "yup", "--why", "weak")
    assert "yup" in project.read("QWEN.md")
    assert project.read("README.md").encode() == example
