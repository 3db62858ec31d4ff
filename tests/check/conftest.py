import pytest

ZOD = "2026-03-02-validate-with-zod"
ZOD_FILE = f".decisions/{ZOD}.md"
USES_YUP = '// validation\nimport { object } from "yup";\n'


def zod_record(project, **keys):
    keys = {"scope": ["src/api/**"], "rejects": ["yup"], **keys}
    return project.record("validate-with-zod", body="## Why\nWeaker type inference.\n", **keys)


def verdicts(report):
    return {record["id"]: record["verdict"] for record in report["records"]}


def places(record):
    return [(finding["path"], finding["line"]) for finding in record["findings"]]


@pytest.fixture
def branch(project):
    """On a branch off main, where yup is ruled out in src/api."""
    zod_record(project)
    project.write("package.json", '{\n  "dependencies": {\n    "zod": "^4"\n  }\n}\n')
    project.write("src/api/users.ts", "export const users = [];\n")
    project.commit("Validate with zod")
    project.git("switch", "--quiet", "--create", "feature")
    return project
