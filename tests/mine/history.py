"""A history to mine."""

import json


class History:
    """Commits that change a package.json, or add and take back a line of code."""

    def __init__(self, project, *names):
        self.project, self.names = project, set(names)
        self.change("Add the app", add=names)

    def change(self, message, remove=(), add=(), folder=""):
        self.names = self.names - set(remove) | set(add)
        self.manifest(folder, self.names)
        return self.project.commit(message)

    def manifest(self, folder, names):
        text = json.dumps({"dependencies": dict.fromkeys(sorted(names), "1.0.0")}, indent=2)
        self.project.write(f"{folder}package.json", text)

    def land(self, subject, file):
        self.project.write(file, f"start()\nconst tried = theIdeaBehind('{file}')\n")
        return self.project.commit(subject)

    def land_and_revert(self, subject, file, reason):
        self.project.write(file, "start()\n")
        self.project.commit(f"Add {file}")
        landed = self.land(subject, file)
        self.project.write(file, "start()\n")
        return self.project.commit(f'Revert "{subject}"\n\nThis reverts commit {landed}.\n\n{reason}')


def titles(project, *options):
    return [record["title"] for record in project.json("mine", "--dry-run", *options)["records"]]
