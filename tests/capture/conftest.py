import pytest

from tests.capture.findings import MODEL
from tests.support.scripted_model import ScriptedModel


@pytest.fixture
def model(project):
    """A scripted model that the user has chosen, for commands and for automatic capture."""
    with ScriptedModel() as scripted:
        project.extra_env |= {"OPENAI_BASE_URL": f"{scripted.url}/v1", "RULEDOUT_MODEL": MODEL}
        yield scripted
