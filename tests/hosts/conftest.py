from datetime import UTC, datetime

import pytest


@pytest.fixture
def project(project, request):
    """Real agents live on the real date: Codex keeps the scripted one from its MCP servers."""
    if request.node.get_closest_marker("hosts"):
        project.today = datetime.now(UTC).date().isoformat()
    return project
