"""Write a conversation as Claude Code saves it."""

import json
import re
import uuid

from tests.support.project import GIT


class Conversation:
    def __init__(self, project, name="session-1", **shared):
        self.project = project
        branch = "main" if GIT else ""
        self.shared = {"sessionId": name, "cwd": str(project.root), "gitBranch": branch, **shared}
        folder = re.sub(r"[^A-Za-z0-9]", "-", self.shared["cwd"])
        self.path = project.write(project.home / ".claude/projects" / folder / f"{name}.jsonl", "")

    def line(self, role, content, **fields):
        row = {"type": role, "uuid": str(uuid.uuid4()), "timestamp": f"{self.project.today}T09:00:00.000Z"}
        row |= {"message": {"role": role, "content": content}, **self.shared, **fields}
        return json.dumps(row, ensure_ascii=False) + "\n"

    def append(self, text):
        with self.path.open("ab") as file:
            file.write(text.encode())
        return self

    def user(self, text, **fields):
        return self.append(self.line("user", text, **fields))

    def agent(self, text, **fields):
        return self.append(self.line("assistant", [{"type": "text", "text": text}], **fields))

    def tool_output(self, text, **fields):
        return self.user([{"type": "tool_result", "tool_use_id": "toolu_1", "content": text}], **fields)

    def turns(self, *texts):
        """The user speaks first."""
        for number, text in enumerate(texts):
            (self.agent if number % 2 else self.user)(text)
        return self
