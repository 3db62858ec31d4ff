# Written by `make pin-release`. tests/releases/steps.py explains the steps.
about: Every command's flags and arguments.
today: '2026-03-02'
stored:
  history: |
    reset refs/heads/main
    commit refs/heads/main
    mark :1
    author Dev <dev@example.com> 1772452800 +0000
    committer Dev <dev@example.com> 1772452800 +0000
    data 6
    Start
  files:
    shop/.git/info/exclude: |
      # git ls-files --others --exclude-from=.git/info/exclude
      # Lines that start with '#' are comments.
      # For a project mostly in C, the following would be a good set of
      # exclude patterns (uncomment them if you want to use them):
      # *.[oa]
      # *~
  databases: {}
  executable: []
  empty_folders: []
steps:
- commands: true
  answer:
    parameters:
      ruledout:
        --version:
          accepts: [no value]
        --root:
          accepts: [text]
        -h:
          accepts: [no value]
        --help:
          accepts: [no value]
      ruledout init:
        --host:
          accepts: [text, several]
        --lang:
          accepts: [text, any letter case]
          choices: [en, es]
        --no-hook:
          accepts: [no value]
        --capture:
          accepts: [no value]
        --no-capture:
          accepts: [no value]
        --replace:
          accepts: [no value]
        --user:
          accepts: [no value]
        --git-hook:
          accepts: [no value]
        --dry-run:
          accepts: [no value]
        --json:
          accepts: [no value]
        --root:
          accepts: [text]
        -h:
          accepts: [no value]
        --help:
          accepts: [no value]
      ruledout uninstall:
        --user:
          accepts: [no value]
        --dry-run:
          accepts: [no value]
        --json:
          accepts: [no value]
        --root:
          accepts: [text]
        -h:
          accepts: [no value]
        --help:
          accepts: [no value]
      ruledout doctor:
        --json:
          accepts: [no value]
        --root:
          accepts: [text]
        -h:
          accepts: [no value]
        --help:
          accepts: [no value]
      ruledout sync:
        --check:
          accepts: [no value]
        --json:
          accepts: [no value]
        --root:
          accepts: [text]
        -h:
          accepts: [no value]
        --help:
          accepts: [no value]
      ruledout demo:
        --model:
          accepts: [text]
        --root:
          accepts: [text]
        -h:
          accepts: [no value]
        --help:
          accepts: [no value]
      ruledout add:
        argument 1:
          accepts: [text]
        --title:
          accepts: [text]
        --why:
          accepts: [text]
        --decision:
          accepts: [text]
        --consequences:
          accepts: [text]
        --type:
          accepts: [text, any letter case]
          choices: [rejected, constraint, decision]
        --scope:
          accepts: [text, several]
        --rejects:
          accepts: [text, several]
        --alternative:
          accepts: [text, several]
        --forbid:
          accepts: [text, several]
        --enforce:
          accepts: [text, any letter case]
          choices: [pause, block, 'off']
        --revisit:
          accepts: [text]
        --revisit-when:
          accepts: [text]
        --lapses-when:
          accepts: [text, several]
        --ttl:
          accepts: [integer]
          minimum: 1
        --expires:
          accepts: [text]
        --supersedes:
          accepts: [text, several]
        --evidence:
          accepts: [text, several]
        --tags:
          accepts: [text, several]
        --keywords:
          accepts: [text, several]
        --status:
          accepts: [text, any letter case]
          choices: [live, proposed]
        --created:
          accepts: [text]
        --author:
          accepts: [text]
        --source:
          accepts: [text]
        --quote:
          accepts: [text]
        --confidence:
          accepts: [text, any letter case]
          choices: [high, medium, low]
        --id:
          accepts: [text]
        --json:
          accepts: [no value]
        --root:
          accepts: [text]
        -h:
          accepts: [no value]
        --help:
          accepts: [no value]
      ruledout reject:
        argument 1:
          accepts: [text, several]
          required: true
        --title:
          accepts: [text]
        --why:
          accepts: [text]
        --decision:
          accepts: [text]
        --consequences:
          accepts: [text]
        --type:
          accepts: [text, any letter case]
          choices: [rejected, constraint, decision]
        --scope:
          accepts: [text, several]
        --rejects:
          accepts: [text, several]
        --alternative:
          accepts: [text, several]
        --forbid:
          accepts: [text, several]
        --enforce:
          accepts: [text, any letter case]
          choices: [pause, block, 'off']
        --revisit:
          accepts: [text]
        --revisit-when:
          accepts: [text]
        --lapses-when:
          accepts: [text, several]
        --ttl:
          accepts: [integer]
          minimum: 1
        --expires:
          accepts: [text]
        --supersedes:
          accepts: [text, several]
        --evidence:
          accepts: [text, several]
        --tags:
          accepts: [text, several]
        --keywords:
          accepts: [text, several]
        --status:
          accepts: [text, any letter case]
          choices: [live, proposed]
        --created:
          accepts: [text]
        --author:
          accepts: [text]
        --source:
          accepts: [text]
        --quote:
          accepts: [text]
        --confidence:
          accepts: [text, any letter case]
          choices: [high, medium, low]
        --id:
          accepts: [text]
        --use:
          accepts: [text]
        --json:
          accepts: [no value]
        --root:
          accepts: [text]
        -h:
          accepts: [no value]
        --help:
          accepts: [no value]
      ruledout list:
        --all:
          accepts: [no value]
        --type:
          accepts: [text, any letter case]
          choices: [rejected, constraint, decision]
        --tags:
          accepts: [text, several]
        --json:
          accepts: [no value]
        --root:
          accepts: [text]
        -h:
          accepts: [no value]
        --help:
          accepts: [no value]
      ruledout show:
        argument 1:
          accepts: [text]
          required: true
        --json:
          accepts: [no value]
        --root:
          accepts: [text]
        -h:
          accepts: [no value]
        --help:
          accepts: [no value]
      ruledout why:
        argument 1:
          accepts: [text, several]
        --all:
          accepts: [no value]
        --limit:
          accepts: [integer]
          minimum: 1
        --ask:
          accepts: [no value, text]
        --model:
          accepts: [text]
        --json:
          accepts: [no value]
        --root:
          accepts: [text]
        -h:
          accepts: [no value]
        --help:
          accepts: [no value]
      ruledout blame:
        argument 1:
          accepts: [text]
          required: true
        --all:
          accepts: [no value]
        --json:
          accepts: [no value]
        --root:
          accepts: [text]
        -h:
          accepts: [no value]
        --help:
          accepts: [no value]
      ruledout check:
        argument 1:
          accepts: [text, several]
        --base:
          accepts: [text]
        --staged:
          accepts: [no value]
        --strict:
          accepts: [no value]
        --fail-on-block:
          accepts: [no value]
        --format:
          accepts: [text, any letter case]
          choices: [text, md, json, github]
        --ask:
          accepts: [no value]
        --model:
          accepts: [text]
        --tags:
          accepts: [text, several]
        --json:
          accepts: [no value]
        --root:
          accepts: [text]
        -h:
          accepts: [no value]
        --help:
          accepts: [no value]
      ruledout stale:
        --format:
          accepts: [text]
          choices: [text, md, json]
        --strict:
          accepts: [no value]
        --json:
          accepts: [no value]
        --root:
          accepts: [text]
        -h:
          accepts: [no value]
        --help:
          accepts: [no value]
      ruledout review:
        --never-reviewed:
          accepts: [no value]
        --root:
          accepts: [text]
        -h:
          accepts: [no value]
        --help:
          accepts: [no value]
      ruledout renew:
        argument 1:
          accepts: [text, several]
          required: true
        --days:
          accepts: [integer]
          minimum: 1
        --json:
          accepts: [no value]
        --root:
          accepts: [text]
        -h:
          accepts: [no value]
        --help:
          accepts: [no value]
      ruledout retire:
        argument 1:
          accepts: [text, several]
          required: true
        --json:
          accepts: [no value]
        --root:
          accepts: [text]
        -h:
          accepts: [no value]
        --help:
          accepts: [no value]
      ruledout accept:
        argument 1:
          accepts: [text, several]
          required: true
        --json:
          accepts: [no value]
        --root:
          accepts: [text]
        -h:
          accepts: [no value]
        --help:
          accepts: [no value]
      ruledout capture:
        --transcript:
          accepts: [text]
        --all:
          accepts: [no value]
        --dry-run:
          accepts: [no value]
        --include-low:
          accepts: [no value]
        --model:
          accepts: [text]
        --yes:
          accepts: [no value]
        -y:
          accepts: [no value]
        --quiet:
          accepts: [no value]
        -q:
          accepts: [no value]
        --background:
          accepts: [no value]
        --json:
          accepts: [no value]
        --root:
          accepts: [text]
        -h:
          accepts: [no value]
        --help:
          accepts: [no value]
      ruledout audit:
        --days:
          accepts: [integer]
          minimum: 0
        --all:
          accepts: [no value]
        --adopt:
          accepts: [no value]
        --json:
          accepts: [no value]
        --root:
          accepts: [text]
        -h:
          accepts: [no value]
        --help:
          accepts: [no value]
      ruledout mine:
        --since:
          accepts: [text]
        --limit:
          accepts: [integer]
          minimum: 1
        --dry-run:
          accepts: [no value]
        --json:
          accepts: [no value]
        --root:
          accepts: [text]
        -h:
          accepts: [no value]
        --help:
          accepts: [no value]
      ruledout stats:
        --days:
          accepts: [integer]
          minimum: 1
          maximum: 36500
        --all:
          accepts: [no value]
        --json:
          accepts: [no value]
        --root:
          accepts: [text]
        -h:
          accepts: [no value]
        --help:
          accepts: [no value]
      ruledout report:
        -o:
          accepts: [text]
        --output:
          accepts: [text]
        --inbox:
          accepts: [no value]
        --json:
          accepts: [no value]
        --root:
          accepts: [text]
        -h:
          accepts: [no value]
        --help:
          accepts: [no value]
      ruledout mcp:
        --print-config:
          accepts: [no value]
        --user:
          accepts: [no value]
        --root:
          accepts: [text]
        -h:
          accepts: [no value]
        --help:
          accepts: [no value]
      ruledout hook:
        argument 1:
          accepts: [text]
        argument 2:
          accepts: [text, several]
        --root:
          accepts: [text]
        -h:
          accepts: [no value]
        --help:
          accepts: [no value]
      ruledout git-hook:
        --root:
          accepts: [text]
        -h:
          accepts: [no value]
        --help:
          accepts: [no value]
      ruledout git-hook commit-msg:
        argument 1:
          accepts: [text]
          required: true
        --root:
          accepts: [text]
        -h:
          accepts: [no value]
        --help:
          accepts: [no value]
      ruledout git-hook prepare-commit-msg:
        argument 1:
          accepts: [text]
          required: true
        argument 2:
          accepts: [text, $PRE_COMMIT_COMMIT_MSG_SOURCE]
        argument 3:
          accepts: [text]
        --root:
          accepts: [text]
        -h:
          accepts: [no value]
        --help:
          accepts: [no value]
