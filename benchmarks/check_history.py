"""Run `ruledout check` on each of a repository's last commits, against its parent.

The records reject packages that the project never used, so any contradiction is false. Each --control names one
that those commits really added, and has to be found. The repository is cloned, and itself left as it is.
"""

import json
import tempfile
from pathlib import Path

import click

from tests.support.project import Project

# Many are also everyday words, or a part of another package's name.
UNUSED = (
    "yup joi moment lodash axios request got koa next react vue jest chalk commander colors async ws "
    "django fastapi requests pandas numpy attrs arrow rich black nose mock six tornado bottle "
    "github.com/labstack/echo github.com/gorilla/mux github.com/pkg/errors github.com/sirupsen/logrus gorm "
    "tokio serde rails nokogiri lombok guava kafka rabbitmq mysql elasticsearch memcached"
)


@click.command(help=__doc__)
@click.argument("repository", type=click.Path(exists=True, file_okay=False, resolve_path=True))
@click.option("--commits", default=200, show_default=True, help="Merges are not counted.")
@click.option("--unused", default=UNUSED, help="The names to reject, with spaces between them.")
@click.option("--control", multiple=True, metavar="NAME")
def main(repository: str, commits: int, unused: str, control: tuple[str, ...]) -> None:
    with tempfile.TemporaryDirectory() as base:
        project = Project.create(Path(base), git=False)
        project.write(project.home / ".gitconfig", "[safe]\ndirectory = *\n")
        project.git("clone", "--quiet", "--shared", repository, ".")
        project.write(".git/info/exclude", ".decisions\n")
        names = dict.fromkeys((*unused.split(), *control))
        ours = {project.record(f"rule-{number}", rejects=[name]): name for number, name in enumerate(names)}
        history = project.git("rev-list", "--min-parents=1", "--max-parents=1", f"-{commits}", "HEAD").split()
        found, crashes = [], 0
        for commit in history:
            project.git("checkout", "--quiet", "--force", commit)
            done = project.run("check", "--base", "HEAD^", "--json", exits=None)
            if done.returncode:
                crashes += 1
                click.echo(f"{commit[:8]} failed: {done.stderr.strip()}")
                continue
            for record in json.loads(done.stdout)["records"]:
                if record["id"] in ours and record["verdict"] == "contradicts":
                    found.append(ours[record["id"]])
                    place = "{path}:{line}: {text}".format(**record["findings"][0])
                    click.echo(
                        f"{commit[:8]} {'control' if found[-1] in control else 'FALSE'} {found[-1]} {place}"
                    )
    false = [name for name in found if name not in control]
    caught = set(control) & set(found)
    click.echo(
        f"{len(history)} commits, {len(names)} records: {len(false)} false contradictions, {crashes} failures, "
        f"{len(caught)} of {len(control)} controls found"
    )
    raise SystemExit(bool(false or crashes or caught != set(control)))


if __name__ == "__main__":
    main()
