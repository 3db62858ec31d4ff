"""What a name in `rejects` stops, and what it lets pass, through the hook."""

import json

import pytest

from tests.guard.batch import denials
from tests.support.claude_hook import ClaudeHook


def stopped(project, actions):
    """Return those that are stopped. An action is a command, or (a path, its new text)."""
    calls = []
    for action in actions:
        if isinstance(action, str):
            calls.append((project.root, "Bash", {"command": action}))
        else:
            path, text = action
            calls.append((project.root, "Write", {"file_path": str(project.root / path), "content": text}))
    return [action for action, denial in zip(actions, denials(project, calls), strict=True) if denial]


def package(**dependencies):
    return "package.json", json.dumps({"dependencies": dependencies})


def test_each_installer_has_its_own_options(project):
    project.record("no", rejects=["yup", "requests", "anyhow"])
    stop = [
        "poetry add -n requests",
        "poetry add -G dev -e requests",
        "pdm add -dG test requests",
        "uv add --no-binary requests",
        "pip install git+https://github.com/psf/requests.git@v2.32",
        "pip install -e git+ssh://git@github.com/psf/requests.git",
        "uv add 'git+https://github.com/a/mono#subdirectory=libs/requests'",
        "pip install https://example.com/wheels/requests-2.32.0-py3-none-any.whl",
        "pixi add --pypi requests",
        "conda create -n x python=3.12 requests",
        "pnpm add --workspace yup",
        "pnpm add -w yup",
        "npm install yup@npm:^1.0.0",
        "npm install github:jquense/yup#v1",
        "cargo add --git https://github.com/dtolnay/anyhow",
    ]
    allow = [
        "uv pip install --upgrade-package requests httpx",
        "uv add -P requests --reinstall-package requests httpx",
        "uv pip install --no-binary requests httpx",
        "conda install -n requests httpx",
        "conda create -n requests --clone requests",
        "pixi add --feature requests httpx",
        "pip install -e requests",
        "pip install git+https://github.com/requests/toolbelt.git",
        "npm install --workspace yup zod",
        "npm install yup@npm:zod@3",
    ]
    assert stopped(project, stop + allow) == stop


def test_every_kind_of_manifest_is_read(project):
    project.record("no", rejects=["yup", "requests", "anyhow", "gson", "Moq", "Tailwind CSS", "bootstrap"])
    project.write("own/_bootstrap.scss", "")
    gson = '"com.google.code.gson:gson:2.11"'
    stop = [
        ("Cargo.toml", '[dependencies]\nserde = {\n  version = "1",\n}\nanyhow = "1"\n'),
        package(yup="npm:^1.0.0"),
        ("package.json", '{"workspaces": {"catalogs": {"forms": {"yup": "^1"}}}}'),
        ("pnpm-workspace.yaml", "catalog:\n  yup: ^1.0.0\n"),
        ("pnpm-workspace.yaml", "catalogs:\n  forms:\n    schema: npm:yup@1\n"),
        ("deno.jsonc", '{\n  // see https://deno.com\n  "imports": {"yup": "npm:yup@1", /* old */},\n}'),
        ("pixi.toml", '[feature.test.pypi-dependencies]\nrequests = "*"\n'),
        ("pyproject.toml", '[tool.pixi.dependencies]\nrequests = ">=2"\n'),
        ("requirements.txt", "-e git+https://github.com/psf/requests.git\n"),
        ("build.gradle.kts", f'dependencies {{ add("implementation", {gson}) }}'),
        ("build.gradle.kts", f'dependencies {{ "testImplementation"({gson}) }}'),
        ("Directory.Build.targets", '<Project><PackageReference Include="Moq" Version="4"/></Project>'),
        ("app.css", '@import "tailwindcss";\n'),
        ("app.css", "@import url(bootstrap/dist/css/bootstrap.css);\n"),
        ("app.scss", "@use '~bootstrap/scss/grid' as *;\n"),
        ("App.vue", '<template/>\n<style>\n@import "tailwindcss";\n</style>\n'),
    ]
    allow = [
        ("pnpm-workspace.yaml", "packages: [yup]\noverrides:\n  yup: 1.0.0\n"),
        ("deno.jsonc", '{"imports": {\n// "yup": "npm:yup@1"\n}}'),
        ("pixi.toml", '[tasks]\nrequests = "echo"\n'),
        ("build.gradle.kts", f'notes.add("reminder", {gson})'),
        ("app.css", '/* @import "tailwindcss"; */\n@import "./bootstrap.css";\n'),
        ("app.css", "a::after { content: \"@import 'tailwindcss'\" }\n"),
        ("own/app.scss", '@import "bootstrap";\n'),
    ]
    assert stopped(project, stop + allow) == stop


def test_dart_packages(project):
    project.write("pubspec.yaml", "name: habits\ndependencies:\n  dio:\n    path: ../dio\n")
    project.record("no", rejects=["get_it", "habits", "dio", "http<1"])
    stop = [
        "dart pub add dev:get_it:^7.0.0",
        "fvm flutter pub add intl get_it",
        "flutter pub add http:^0.13.0",
        ("pubspec.yaml", "dev_dependencies:\n  get_it:\n"),
        ("pubspec.yaml", "dependencies:\n  get_it:\n    git:\n      url: a\n      path: b\n"),
        ("lib/a.dart", "export 'package:get_it/get_it.dart';"),
    ]
    allow = [
        "flutter pub add --dry-run get_it",
        'flutter pub add \'get_it:{"path":"../a"}\' http:^1.2.0',
        "flutter pub remove get_it",
        (
            "pubspec.yaml",
            "dependency_overrides:\n  get_it: 7.0.0\nflutter:\n  dependencies:\n    get_it: a\n",
        ),
        ("lib/a.dart", "import 'package:habits/get_it.dart';\nimport 'package:dio/dio.dart';"),
        ("lib/a.dart", "// import 'package:get_it/get_it.dart';"),
    ]
    assert stopped(project, stop + allow) == stop


def test_elixir_packages(project):
    project.write("lib/shop.ex", "defmodule Shop do\nend\n")
    project.record("no", rejects=["httpoison", "ex_aws", "tesla", "shop"])
    stop = [
        "mix igniter.install tesla@1.11",
        ("mix.exs", '[{:ex_aws, "~> 2.5", only: :dev}]'),
        ("mix.exs", '[{:tesla, github: "elixir-tesla/tesla"}]'),
        ("lib/a.ex", "HTTPoison.get!(url)"),
        ("lib/a.ex", "alias ExAws.S3"),
    ]
    allow = [
        "mix deps.unlock tesla",
        ("mix.exs", '[{:tesla, path: "../tesla"}, {:ex_aws, :optional}] # {:httpoison, "~> 2"}'),
        ("lib/a.ex", "alias Shop.Cars.{Ford, Tesla}\nTesla.drive()"),
        ("lib/a.ex", 'Shop.Tesla.drive(:tesla, "HTTPoison")'),
    ]
    assert stopped(project, stop + allow) == stop


def test_swift_packages(project):
    project.write("Package.swift", "")
    project.write("Sources/Notes/A.swift", "")
    project.record("no", rejects=["Alamofire", "swift-argument-parser", "Notes", "GRDB<7"])

    def manifest(arguments):
        return "Package.swift", f"let package = Package(dependencies: [\n.package({arguments}),\n])"

    stop = [
        "swift package add-dependency https://github.com/Alamofire/Alamofire.git --from 5.9.0",
        manifest('url: "git@github.com:apple/swift-argument-parser.git", branch: "main"'),
        manifest('url: "https://github.com/groue/GRDB.swift", from: "6.29.0"'),
        ("Sources/Notes/A.swift", "@preconcurrency import struct Alamofire.Session"),
        ("Sources/Notes/A.swift", "import ArgumentParser"),
    ]
    allow = [
        manifest('path: "../Alamofire"'),
        manifest('url: "https://github.com/Alamofire/AlamofireImage", from: "4.0.0"'),
        manifest('url: "https://github.com/groue/GRDB.swift", "7.0.0"..<"8.0.0"'),
        ("Tests/A.swift", "@testable import Notes\n// import Alamofire"),
    ]
    assert stopped(project, stop + allow) == stop


def test_only_live_compiler_settings_make_an_import_local(project):
    project.record("no", rejects=["redis"])
    settings = {
        "line": '{"compilerOptions": {\n// "baseUrl": "./"\n}}',
        "block": '{"compilerOptions": {/* "paths": {"redis": ["./redis.ts"]} */}}',
        "live": '{"compilerOptions": {"paths": {"@/*": ["./*"]}, "baseUrl": "./", /* yes */},}',
        "extended": '{"extends": "../live/tsconfig"}',
    }
    for folder, text in settings.items():
        project.write(f"{folder}/tsconfig.json", text)
        project.write(f"{folder}/redis.ts", "")
    imports = [(f"{folder}/src/a.ts", 'import r from "redis";') for folder in settings]
    assert stopped(project, imports) == imports[:2]


@pytest.mark.parametrize(
    ("path", "text", "cause"),
    [
        ("package.json", '{"dependencies": {"yup": "1",}}', "not valid JSON"),
        ("composer.json", '["yup"]', "not a JSON object"),
        ("Cargo.toml", "[dependencies]\nyup = \n", "not valid TOML"),
        ("setup.sh", "npm install yup\necho 'open\n", "not valid shell"),
    ],
)
def test_a_file_that_cannot_be_parsed_is_never_clean(project, path, text, cause):
    project.record("no", rejects=["yup"])
    project.commit("Decide")
    project.write(path, text)
    done = project.run("check", "--strict", exits=1)
    assert cause in " ".join((done.stdout + done.stderr).split())


def test_what_a_record_recommends_passes(project):
    for rejected, chosen in (
        ("math/rand", "math/rand/v2"),
        ("github.com/golang-jwt/jwt", "golang-jwt/jwt/v5"),
        ("Redux", "Redux Toolkit"),
        ("lodash/fp", "lodash"),
        ("ramda", "map"),
    ):
        project.run("reject", rejected, "--use", chosen, "--why", "w")
    stop = [
        ("a.go", 'package a\nimport "math/rand"'),
        ("a.go", 'package a\nimport "github.com/golang-jwt/jwt/v4"'),
        "npm install redux",
        ("a.ts", 'import fp from "lodash/fp.js"'),
        ("a.ts", 'import map from "lodash/fp/map"'),
        ("a.ts", 'import map from "ramda/map"'),
    ]
    allow = [
        ("a.go", 'package a\nimport "math/rand/v2"'),
        ("a.go", 'package a\nimport "github.com/golang-jwt/jwt/v5"'),
        "npm install @reduxjs/toolkit lodash",
        ("a.ts", 'import map from "lodash/map" // not fp'),
    ]
    assert stopped(project, stop + allow) == stop


@pytest.mark.parametrize("name", ["Hibernate", "Hibernate ORM", "org.hibernate:hibernate-core"])
def test_hibernate_validator_is_not_the_orm(project, name):
    project.record("no", rejects=[name])
    stop = [
        ("build.gradle", "implementation 'org.hibernate:hibernate-core:6.5'"),
        ("A.java", "import org.hibernate.Session;"),
    ]
    allow = [
        ("build.gradle", "implementation 'org.hibernate.validator:hibernate-validator:8.0'"),
        ("A.java", "import org.hibernate.validator.constraints.URL;"),
    ]
    assert stopped(project, stop + allow) == stop


def test_a_version_is_stopped_only_where_it_is_asked_for(project):
    project.write("requirements.txt", "pydantic>=2\n")
    project.write(*package(axios="1.13.0"))
    project.run("reject", "pydantic<2", "--use", "pydantic>=2", "--why", "w")
    project.run("reject", "axios@1.14.1", "react>=19", "postgres<15", "--why", "w")
    stop = [
        "pip install 'pydantic<2'",
        "uv add pydantic==1.10.9",
        ("requirements.txt", "pydantic~=1.10\n"),
        "npm install axios@1.14.1",
        package(axios="^1.14.1"),
        "npm install react@19",
        ("compose.yaml", "services:\n  db:\n    image: postgres:14-alpine\n"),
    ]
    allow = [
        "pip install pydantic 'pydantic-settings<2'",
        ("requirements.txt", "pydantic>=1.10\n"),
        ("requirements.txt", "pydantic>=2,<3\n"),
        ("a.py", "import pydantic\n"),
        "npm install axios axios@1.14.10 react@^18.2",
        package(axios="^1.14.0"),
        ("compose.yaml", "services:\n  db:\n    image: postgres:15\n"),
    ]
    assert stopped(project, stop + allow) == stop


def test_a_subpath_of_the_repositorys_own_package(project):
    project.write("package.json", '{"workspaces": ["packages/*"]}')
    project.write("packages/core/package.json", '{"name": "@acme/core"}')
    project.write("shop/__init__.py", "")
    project.record("no", rejects=["@acme/core/db", "shop.db"])
    stop = [("web/a.ts", 'import db from "@acme/core/db/client"'), ("a.py", "from shop import db")]
    allow = [("web/a.ts", 'import db from "@acme/core"'), ("a.py", "from shop import cart # db")]
    assert stopped(project, stop + allow) == stop


def test_a_star_stops_any_dependency_that_the_manifest_did_not_have(project):
    project.write(*package(zod="^3"))
    project.run("reject", "*", "--why", "ask first")
    stop = ["npm i dayjs", "npm i zod dayjs", package(zod="^3", nanoid="^5"), package(nanoid="^5")]
    allow = [
        "npm install",
        "npm i zod@4",
        "npm i -g tsx",
        "pip install -U pip",
        package(zod="^4"),
        package(zod="^3", ui="workspace:*"),
        ("a.ts", 'import { z } from "zod";'),
        ("Dockerfile", "FROM node:22\n"),
    ]
    assert stopped(project, stop + allow) == stop


def test_under_a_star_each_dependency_is_named_and_paused_by_itself(project):
    assert project.json("reject", "*", "--why", "ask first")["title"] == "Do not add new dependencies"
    agent = ClaudeHook(project)
    assert "Matched dayjs" in agent.bash("npm i dayjs").denial
    assert not agent.bash("npm i dayjs").denial
    assert agent.bash("npm i nanoid").denial


@pytest.mark.parametrize("name", ["axios@^1", "pydantic<<2", "./db", "lo*sh"])
def test_a_name_that_could_never_match_is_refused(project, name):
    assert f"`{name}`" in project.run("reject", name, "--why", "w", exits=1).stderr


def test_words_that_are_no_package_are_still_recorded(project):
    assert project.json("reject", "SELECT *", "!important", "Array<T>", "--why", "w")["flaws"] == []
