"""Look at every file and folder, as a user would who wants to know what a command touched."""

import json
import os


def tree(folder):
    """Path -> bytes, a link's target, or None for a folder. Local state is left out."""
    found = {}
    for path in folder.rglob("*"):
        name = path.relative_to(folder).as_posix()
        if name.split("/")[0] not in (".git", ".cache", "AppData"):
            found[name] = (
                os.readlink(path) if path.is_symlink() else None if path.is_dir() else path.read_bytes()
            )
    return found


def write_all(project, files):
    for path, content in files.items():
        project.write(path, content)


def data(project, path):
    return json.loads(project.read(path).removeprefix("\ufeff"))


def touched(report):
    return {file["path"]: file["action"] for file in report["files"]}


def clone_of(project):
    project.commit("Set up ruledout")
    project.git("clone", "--quiet", ".", project.root.parent / "clone")
    return project.at(project.root.parent / "clone")
