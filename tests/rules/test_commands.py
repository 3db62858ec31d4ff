"""`command` checks, and the messages that commands carry."""

from tests.rules.trials import assert_holds, stopped_among


def test_a_command_is_seen_however_it_is_spelt_and_wrapped(project):
    assert_holds(
        project,
        {"command": "git push --force"},
        stop=[
            "git push -f",
            "git push -uf origin topic",
            "git push origin topic --force",
            "git push origin +topic",
            "git -C . push -f",
            "git fetch && (GIT_TRACE=1 timeout 30 /usr/bin/git push --force 2>&1 | tail -3)",
            "sudo bash -c 'git push -f'",
            "git rebase --exec 'git push -f' HEAD~3",
            "git bisect run git push -f",
        ],
        allow=[
            "git push --force-with-lease",
            "git push -n",
            "git push --force --help",
            "echo git push --force",
            "git commit -m 'never git push --force'",
            "git fetch --force && git push",
            "git --no-pager grep push -f patterns",
        ],
    )


def test_a_bare_program_is_every_use_of_it(project):
    assert_holds(
        project,
        {"command": ["npm", "yarn", "pip", "jest", "gsed"]},
        stop=[
            "gsed -n 1p a",
            "npm ci",
            "yarn",
            "yarn add -D vitest",
            "yarn lint",
            "pip3 install rich",
            "python3 -m pip install rich",
            "npx jest@29 --watch",
            "pnpm exec jest",
            "pnpm jest",
        ],
        allow=[
            "npm --version",
            "pnpm add npm-run-all",
            "uv pip list",
            "which yarn",
            "sed -n 1p a",
            "grep jest package.json",
        ],
    )


def test_claudes_permission_syntax_means_any_further_words(project):
    assert_holds(
        project,
        {"command": ["git push:*", "rm -rf:*", "wget:*", "pnpm add:*", "npm run test:*", "rails db:*"]},
        stop=["git push", "git push origin a", "rm -fr a", "wget a", "pnpm add a", "npm run test:unit"],
        allow=["git pull", "rm a", "pnpm install", "npm run test", "rails db"],
    )


def test_one_letter_means_different_things_to_different_subcommands(project):
    assert_holds(
        project,
        {"command": ["git commit --no-verify", "git push --no-verify"]},
        stop=["git commit -nm x", "git commit -m x -n", "git push --no-verify"],
        allow=["git push -n", "git commit -m -n", "git commit -mn"],
    )


def test_two_dashes_count_and_reach_the_wrapped_program(project):
    assert_holds(
        project,
        {"command": ["git checkout --", "cargo test -- --ignored", "jest -u"]},
        stop=["git checkout -- a", "timeout 9 cargo test -- --ignored", "npm exec jest -- -u"],
        allow=["git checkout main"],
    )


def test_a_push_is_read_with_its_remote_and_branch(project):
    assert_holds(
        project,
        {"command": ["git push * main", "git push origin :live"]},
        stop=[
            "git push",
            "git push origin HEAD",
            "git push up topic:refs/heads/main",
            "git push --all",
            'git push -u origin "$(git branch --show-current)"',
            "git push origin :live",
        ],
        allow=[
            "git push origin live",
            "git push origin topic",
            "git push origin main:topic",
            "git switch -c topic && git push",
        ],
    )


def test_on_branch_follows_an_earlier_switch(project):
    assert_holds(
        project,
        {"command": "git commit", "on_branch": ["main", "release/*"]},
        stop=["git commit -m x", "git checkout -b release/2 && git commit -m x"],
        allow=["git switch -c topic && git commit -m x"],
    )


def test_unless_and_wildcards(project):
    assert_holds(
        project,
        {"command": ["pytest", "node *", "pnpm *"], "unless": ["pytest *.py*", "pytest -k"]},
        stop=["pytest", "uv run pytest -x tests", "python -m pytest --cov=a.py", "node a.js", "pnpm install"],
        allow=["pytest tests/test_a.py::test_b", "pytest -k cart", "ls"],
    )


def test_a_flag_with_a_value_needs_that_value(project):
    assert_holds(
        project,
        {"command": ["kubectl --context prod", "pnpm release --env prod"]},
        stop=[
            "kubectl get pods --context=prod",
            "kubectl --context prod apply -f a.yaml",
            "pnpm release --env=prod",
        ],
        allow=["kubectl --context dev logs prod", "kubectl get pods", "pnpm release --env dev"],
    )


def test_a_script_is_known_by_its_path_from_the_root(project):
    assert_holds(
        project,
        {"command": "scripts/deploy.sh"},
        files={"scripts/deploy.sh": "", "other/deploy.sh": ""},
        stop=[
            "./scripts/deploy.sh",
            "sh scripts/deploy.sh",
            "cd scripts && ./deploy.sh prod",
            "bash -euo pipefail scripts/deploy.sh -c prod",
        ],
        allow=[
            "other/deploy.sh",
            "cat scripts/deploy.sh",
            "bash -n scripts/deploy.sh",
            "diff <(cat other/deploy.sh) scripts/deploy.sh",
        ],
    )


def test_a_command_ignores_the_records_scope_and_keeps_its_own(project):
    project.write("web/a.ts", "")
    project.record("no-make", scope=["web"], forbid=[{"command": "make"}, {"command": "npm", "scope": "web"}])
    assert stopped_among(project, ["make", "cd web && npm ci", "npm ci"]) == ["make", "cd web && npm ci"]


def test_rejecting_a_package_manager_stops_running_it(project):
    shown = project.run("reject", "npm", "--use", "pnpm", "--why", "One lockfile").stdout
    assert "Stops running `npm`." in shown
    assert stopped_among(project, ["npm install", "pnpm install", "pnpm add npm-run-all"]) == ["npm install"]


def test_commit_messages_are_read_from_wherever_they_come(project):
    assert_holds(
        project,
        {"text": "Co-Authored-By", "within": "commit", "ignore_case": True},
        files={"message.txt": "Fix\n\nCo-authored-by: A\n"},
        scope=["src"],
        stop=[
            "git commit -m Fix -m 'Co-authored-by: A'",
            "git commit -m Fix --trailer Co-authored-by=A",
            "git commit -F message.txt",
            "git commit -m \"$(cat <<'EOF'\nFix\n\nCo-Authored-By: A\nEOF\n)\"",
            "git commit -F - <<EOF\nFix\n\nCo-Authored-By: A\nEOF",
        ],
        allow=["git commit -m Fix", "git log --grep Co-Authored-By", ("src/a.md", "Co-Authored-By")],
    )


def test_subjects_pull_requests_and_branches(project):
    project.record(
        "tidy",
        forbid=[
            {"regex": r"^(?!feat|fix)\w", "within": "subject"},
            {"text": "Generated with", "within": "pull-request"},
            {"regex": "^wip", "within": "branch"},
            {"regex": r"\A(?![A-Za-z])", "within": ["commit", "pull-request"]},
        ],
    )
    stop = [
        "git commit -m 'Add carts'",
        "gh pr create -t x --body 'Generated with care'",
        "glab mr create --title 'Generated with care'",
        "git switch -c wip-1",
        "git branch wip-2",
    ]
    allow = [
        "git commit -m 'feat: carts' -m 'Add them'",
        'git commit -m "$MESSAGE"',
        "git commit --amend --no-edit",
        "git merge topic",
        "gh pr edit 1 --add-label x",
        "gh pr list --search 'Generated with'",
        "git switch wip-1",
        "git branch -d wip-2",
    ]
    assert stopped_among(project, stop + allow) == stop


def test_a_listing_passes_unless_the_check_names_it(project):
    assert_holds(
        project,
        {"command": ["git stash", "git worktree list"]},
        stop=["git stash", "git stash pop", "git stash push -m list", "git worktree list"],
        allow=["git stash list", "git stash show -p"],
    )


def test_a_version_does_not_hide_a_package_that_a_check_names(project):
    assert_holds(
        project,
        {"command": ["npx prisma db push", "npm install @acme/db", "ssh root"]},
        stop=["npx -y prisma@5.1 db push", "npx prisma@latest db push", "npm i @acme/db@^2.0.0-rc.1"],
        allow=["npx prisma@5 generate", "npm i @acme/db-types@2", "ssh root@10.0.0.1"],
    )
