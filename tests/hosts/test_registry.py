"""What every host in the registry must have, so that a new one is told what it lacks."""

from pathlib import Path

import pytest

from ruledout.context.block import INSTRUCTION_FILES
from ruledout.hosts import registry
from ruledout.hosts.wiring import HOOK

PACKAGES = {file.parent.name: file.parent for file in Path(registry.__file__).parent.glob("*/wiring.py")}


def test_every_package_is_listed():
    assert {host.replace("-", "_") for host in registry.HOSTS} == set(PACKAGES)


@pytest.mark.parametrize("name", registry.HOSTS)
def test_a_hosts_line_agrees_with_its_package(name, tmp_path):
    host, wiring, package = registry.HOSTS[name], registry.wiring_of(name), PACKAGES[name.replace("-", "_")]
    kinds = {entry.kind for settings in wiring.for_repo(str(tmp_path)) for entry in settings.entries}
    assert host.has_hooks == (HOOK in kinds) == (package / "payloads.py").exists()
    assert host.has_transcripts == (package / "transcript.py").exists()
    assert set(wiring.instruction_files) <= set(INSTRUCTION_FILES), "`sync` would not find the block there"
