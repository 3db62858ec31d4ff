"""A tripwire fires on what the manifests really say. One that cannot be told never fires, and says so."""

import json
import shutil

import pytest

from ruledout.ecosystems import unread
from ruledout.ecosystems.all_ecosystems import is_manifest, is_parsed
from tests.support.claude_hook import ClaudeHook


def package(**dependencies):
    return json.dumps({"dependencies": dependencies})


def pom(inside):
    return f"<project>{inside}</project>"


def artifact(name, version="", tag="dependency"):
    group, _, artifact_id = name.partition(":")
    version = version and f"<version>{version}</version>"
    return f"<{tag}><groupId>{group}</groupId><artifactId>{artifact_id}</artifactId>{version}</{tag}>"


def reference(name, version="", tag="PackageReference"):
    version = version and f'Version="{version}"'
    return f'<Project><ItemGroup><{tag} Include="{name}" {version}/></ItemGroup></Project>'


def outcomes(project, files, questions):
    """Ask each "SCOPE CONDITION" in a record of its own: it "fires", "waits" or "cannot tell"."""
    for path, text in files.items():
        project.write(path, text)
    ids = {}
    for number, question in enumerate(questions):
        scope, _, condition = question.partition(" ")
        kind, _, value = condition.rpartition(": ")
        ids[question] = project.record(f"r{number}", scope=[scope], lapses_when={kind or "dependency": value})
    records = {record["id"]: record for record in project.json("list", "--all")["records"]}

    def outcome(record):
        if record["state"] == "expired":
            return "fires"
        return "cannot tell" if record["flaws"] else "waits"

    return {question: outcome(records[record_id]) for question, record_id in ids.items()}


def test_only_the_named_package_has_the_version(project):
    files = {
        "vue/package.json": package(**{"vue": "^3.4.0", "@vue/test-utils": "^2.4.0"}),
        "vue/ci/Dockerfile": "FROM node\nRUN npm install vue\n",
        "net/a.csproj": reference("Npgsql", "9.0.0"),
        "jdbc/pom.xml": pom(artifact("org.postgresql:postgresql", "42.7.0")),
        "db/a.csproj": reference("Npgsql", "9.0.0"),
        "db/compose.yaml": "services:\n  db:\n    image: postgres:16-alpine\n",
        "ng/package.json": package(**{"@angular/core": "^18.0.0", "@angular/fire": "^7.0.0"}),
        "both/package.json": package(redis="^4.0.0"),
        "both/compose.yaml": "services:\n  cache:\n    image: redis:7\n",
        "open/a/package.json": package(react="19.0.0"),
        "open/b/package.json": package(react="latest"),
    }
    expected = {
        "vue vue>=3": "fires",
        "vue vue>=4": "waits",
        "vue svelte>=5": "waits",
        "net postgres>=9": "cannot tell",
        "jdbc postgresql>=16": "cannot tell",
        "db PostgreSQL>=16": "fires",
        "db postgres>=17": "waits",
        "ng angular>=18": "fires",
        "both redis>=7": "cannot tell",
        "both docker:redis>=7": "fires",
        "both javascript:redis>=7": "waits",
        "open react>=19": "cannot tell",
    }
    assert outcomes(project, files, expected) == expected


def test_a_version_is_followed_to_where_it_is_written(project):
    managed = artifact("com.google.guava:guava", "${guava.version}")
    files = {
        "pnpm/pnpm-workspace.yaml": "catalog:\n  react: ^19.0.0\ncatalogs:\n  old:\n    react: ^18.2.0\n",
        "pnpm/new/package.json": package(react="catalog:"),
        "pnpm/old/package.json": package(react="catalog:old"),
        "pnpm/lost/package.json": package(react="catalog:nowhere"),
        "pnpm/api/package.json": package(zod="3"),
        "yarn/.yarnrc.yml": "catalogs:\n  dev:\n    react: 19.0.0\n",
        "yarn/package.json": package(react="catalog:dev"),
        "bun/package.json": json.dumps({"workspaces": {"catalog": {"react": "^19.1.0"}}}),
        "bun/web/package.json": package(react="catalog:"),
        "mvn/pom.xml": pom(
            artifact("org.springframework.boot:spring-boot-starter-parent", "3.3.0", "parent")
            + "<properties><guava.version>33.0-jre</guava.version></properties>"
            + f"<dependencyManagement>{managed}</dependencyManagement>"
        ),
        "mvn/app/pom.xml": pom(
            artifact("com.google.guava:guava")
            + artifact("org.springframework.boot:spring-boot-starter-web")
            + artifact("org.projectlombok:lombok")
        ),
        "kts/gradle.properties": "# okhttpVersion=3\nokhttpVersion=5.1.0\n",
        "kts/app/build.gradle.kts": 'val gson = "2.11"\ndependencies {\n'
        '  api("com.squareup.okhttp3:okhttp:$okhttpVersion")\n  api("com.google.code.gson:gson:${gson}")\n}\n',
        "cpm/Directory.Build.props": "<Project><PropertyGroup><Log>4.1</Log></PropertyGroup></Project>",
        "cpm/Directory.Packages.props": reference("Serilog", "$(Log)", "PackageVersion"),
        "cpm/app/a.csproj": reference("Serilog"),
        "rs/Cargo.toml": '[workspace.dependencies]\nweb = { package = "axum", version = "0.8" }\n',
        "rs/app/Cargo.toml": "[dependencies]\nweb.workspace = true\n",
    }
    expected = {
        "pnpm/new react>=19": "fires",
        "pnpm/old react>=19": "waits",
        "pnpm/lost react>=19": "cannot tell",
        "pnpm/api react": "waits",
        "yarn react>=19": "fires",
        "bun/web react>=19": "fires",
        "mvn/app guava>=33": "fires",
        "mvn/app guava>=34": "waits",
        "mvn/app spring-boot-starter-web>=3": "fires",
        "mvn/pom.xml Spring Boot>=3": "fires",
        "mvn/app lombok>=1": "cannot tell",
        "kts/app okhttp>=5": "fires",
        "kts/app gson>=2.11": "fires",
        "cpm/app serilog>=4": "fires",
        "cpm/app serilog>=5": "waits",
        "rs/app axum>=0.8": "fires",
    }
    assert outcomes(project, files, expected) == expected


def test_a_runtime_has_the_version_that_the_manifests_require(project):
    files = {
        "py/pyproject.toml": '[project]\nrequires-python = ">=3.13"\n',
        "old/pyproject.toml": '[tool.poetry.dependencies]\npython = "^3.11"\n',
        "old/Dockerfile": "FROM python:3.13\n",
        "bare/requirements.txt": "flask\n",
        "js/package.json": '{"engines": {"node": ">=22"}}',
        "nvm/package.json": "{}",
        "nvm/.nvmrc": "v22.3.0\n",
        "img/Dockerfile": "FROM node:22-slim\n",
        "go/go.mod": "module a\n\ngo 1.24.1\n",
        "rs/Cargo.toml": '[package]\nrust-version = "1.85"\n',
        "rb/Gemfile": 'ruby "3.3.0"\n',
        "php/composer.json": '{"require": {"php": "^8.3"}}',
        "java/pom.xml": pom("<properties><java.version>1.8</java.version></properties>"),
        "kt/build.gradle.kts": "kotlin { jvmToolchain(21) }\n",
        "net/a.csproj": "<Project><PropertyGroup><TargetFrameworks>net8.0;net9.0</TargetFrameworks>"
        "</PropertyGroup></Project>",
    }
    firing = "py python>=3.13, js node>=22, nvm Node.js>=22, img node>=22, go go>=1.24, rs rust>=1.85"
    firing += ", rb ruby>=3.3, php php>=8.3, java java>=8, kt java>=21, net dotnet>=8"
    expected = dict.fromkeys(firing.split(", "), "fires")
    expected |= dict.fromkeys(
        ["py python>=3.14", "old python>=3.13", "java java>=11", "net .NET>=9"], "waits"
    )
    expected["bare python>=3.13"] = "cannot tell"
    assert outcomes(project, files, expected) == expected


def test_fixtures_are_skipped_and_a_broken_manifest_is_named(project):
    files = {
        "a/package.json": package(react="19.0.0"),
        "a/test/fixtures/broken/package.json": "{",
        "a/test/fixtures/old/package.json": package(react="16.0.0", moment="2"),
        "a/templates/app/package.json": "{{ name }}",
        "b/package.json": package(react="19.0.0"),
        "b/web/package.json": '{"dependencies": {"react": "18",}}',
    }
    expected = {
        "a react>=19": "fires",
        "a moment": "waits",
        "a/test/fixtures/old moment": "fires",
        "b react>=19": "cannot tell",
        "b dependency_missing: moment": "cannot tell",
        "elixir dependency_missing: phoenix": "cannot tell",
    }
    assert outcomes(project, files, expected) == expected
    assert "b/web/package.json cannot be read: it is not valid JSON" in project.run("doctor", exits=1).stdout


def test_a_tripwire_that_could_never_be_told_is_refused(project):
    project.write("a.csproj", reference("Npgsql", "8.0.0"))
    for condition, cause in (("postgres>=17", "only Npgsql"), ("python>=3.13", "which version of python")):
        refusal = project.run("add", "T", "--why", "w", "--lapses-when", f"dependency:{condition}", exits=1)
        assert cause in refusal.stderr
    assert project.states() == {}


def test_what_a_checkout_leaves_out_is_not_missing(project):
    project.write("legacy/package.json", package(moment="2"))
    project.write("package.json", package())
    project.record("by-path", lapses_when={"path_missing": "legacy"})
    project.record("by-package", lapses_when={"dependency_missing": "moment"})
    project.record("in-a-submodule", lapses_when={"path_missing": "shared/old.py"})
    head = project.commit("Add")
    project.git("update-index", "--add", "--cacheinfo", f"160000,{head},shared")
    project.git("commit", "--quiet", "--message", "Add a submodule")
    project.git("sparse-checkout", "set", ".decisions")
    assert not (project.root / "legacy").exists()
    assert set(project.states().values()) == {"live"}
    assert project.json("renew", "by-path")["records"][0]["lapses_when"] == {"path_missing": "legacy"}
    report = project.run("doctor", exits=1).stdout
    assert "legacy/package.json cannot be read" in report
    assert "the submodule shared is not checked out" in report


@pytest.mark.git
def test_nothing_fires_while_git_fails(project):
    project.write("package.json", package())
    project.record("by-path", lapses_when={"path_missing": "legacy"})
    project.record("by-package", lapses_when={"dependency_missing": "moment"})
    project.extra_env["GIT_TEST_ASSUME_DIFFERENT_OWNER"] = "1"
    records = project.json("list", "--all")["records"]
    assert [(r["state"], "dubious ownership" in r["flaws"][0]) for r in records] == [("live", True)] * 2
    project.extra_env.clear()
    assert set(project.states().values()) == {"expired"}


@pytest.mark.git
def test_a_new_manifest_is_noticed_by_the_next_prompt(project):
    project.write("apps/web/index.ts", "")
    project.write(".gitignore", "dist/\n")
    project.record("enzyme", rejects=["enzyme"], lapses_when={"dependency": "react>=19"})

    def is_told(session):
        return bool(ClaudeHook(project, session=session).prompt("Write the tests with enzyme").context)

    for number, folder in enumerate(("apps/web", "services/new/deep")):
        assert is_told(f"before-{number}")
        project.write(f"{folder}/package.json", package(react="19.0.0"))
        assert not is_told(f"after-{number}")
        shutil.rmtree(project.root / folder)
    project.write("dist/package.json", package(react="19.0.0"))
    assert is_told("ignored")


def test_another_new_file_or_folder_does_not_judge_the_tripwires_again(project):
    project.write("package.json", package(react="18.0.0"))
    project.record("enzyme", lapses_when={"dependency": "react>=19"})
    project.states(), project.states()
    project.write("notes.txt", "")
    project.write("src/new/a.ts", "")
    imported = project.run("list", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "ruledout.cache.manifest_watch" in imported
    assert "ruledout.records.facts" not in imported


def test_a_dependency_is_not_missing_where_it_may_be_declared_unread(project):
    dynamic = '[project]\nname = "a"\ndynamic = ["dependencies"]\n'
    files = {
        "included/requirements.txt": "-r base.txt\n",
        "included/base.txt": "celery\n",
        "both/requirements-dev.txt": "-r ./requirements.txt\n",
        "both/requirements.txt": "flask\n",
        "dynamic/pyproject.toml": dynamic,
        "dynamic/setup.cfg": "[flake8]\n",
        "beside/pyproject.toml": dynamic,
        "beside/requirements.txt": "flask\n",
        "computed/setup.py": "setup(install_requires=open('deps').read().split())\n",
        "literal/pyproject.toml": dynamic,
        "literal/setup.py": "REQUIRES = ['flask']\nsetup(install_requires=REQUIRES)\n",
        "mix/mix.exs": 'defp deps do\n  [{:phoenix, "~> 1.7"}]\nend\n',
        "pods/Podfile": "pod 'React-Core'\n",
        "pods/package.json": package(esbuild="1"),
        "sbt/build.sbt": 'libraryDependencies += "com.typesafe.akka" %% "akka-actor" % "2.8.0"',
        "sbt/Dockerfile": "FROM eclipse-temurin\n",
    }
    expected = {
        "included dependency_missing: celery": "cannot tell",
        "both dependency_missing: celery": "fires",
        "dynamic dependency_missing: celery": "cannot tell",
        "beside dependency_missing: celery": "fires",
        "computed dependency_missing: celery": "cannot tell",
        "literal dependency_missing: celery": "fires",
        "mix dependency_missing: phoenix": "waits",
        "pods dependency_missing: React Core": "cannot tell",
        "pods dependency_missing: moment": "fires",
        "sbt dependency_missing: akka": "cannot tell",
        "sbt akka": "cannot tell",
        "sbt akka>=2": "cannot tell",
        "sbt pekko": "waits",
    }

    assert outcomes(project, files, expected) == expected


def test_what_counts_as_unread_is_read_by_no_ecosystem():
    code = (f"a.{ending}" for ending in unread._BY_ENDING)
    manifests = (name for name in unread._MANIFESTS if not name.endswith((".py", ".yaml")))
    assert list(filter(is_parsed, (*code, *manifests))) == []
    assert list(filter(is_manifest, unread._MANIFESTS)) == []
