name: ruledout check
description: Hold a pull request against the team's recorded decisions
branding:
  icon: slash
  color: red

inputs:
  base:
    description: The branch or commit to compare with. By default, the base of the pull request or push.
    default: ""
  strict:
    description: Fail when the branch contradicts a record, or when something that could hide that cannot be read.
    default: "true"
  comment:
    description: Keep one comment on the pull request up to date.
    default: "true"
  model:
    description: Also let this model judge the records that are touched, such as anthropic:sonnet.
    default: ""
  working-directory:
    description: Check only the changes of this package, which keeps records of its own.
    default: "."
  sources:
    description: Further folders of records, one a line, such as a checkout that an organisation shares.
    default: ""
  token:
    description: The token that writes the comment.
    default: ${{ github.token }}

runs:
  using: composite
  # Inputs reach scripts only as variables. Python runs with -I, so it imports nothing from the pull request.
  steps:
    - id: python
      uses: actions/setup-python@a309ff8b426b58ec0e2a45f0f869d46889d02405 # v6.2.0
      with:
        python-version: "3.13"
        update-environment: false

    - id: install
      name: Install ruledout
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        MODEL: ${{ inputs.model }}
      run: |
        # setup-python was told to leave the job's environment alone, and in a container its Python needs this.
        libraries="${PYTHON%/bin/*}/lib"
        export LD_LIBRARY_PATH="$libraries${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        venv="$RUNNER_TEMP/ruledout"
        "$PYTHON" -I -m venv "$venv"
        python="$venv/bin/python"
        [ -e "$python" ] || python="$venv/Scripts/python.exe"
        "$python" -I -m pip install --quiet --disable-pip-version-check \
          "$GITHUB_ACTION_PATH${MODEL:+[anthropic,openai]}"
        printf 'python=%s\nlibrary-path=%s\n' "$python" "$LD_LIBRARY_PATH" >> "$GITHUB_OUTPUT"

    - id: check
      name: Check the branch
      shell: bash
      env:
        PYTHON: ${{ steps.install.outputs.python }}
        LD_LIBRARY_PATH: ${{ steps.install.outputs.library-path }}
        BASE: ${{ inputs.base || github.event.merge_group.base_sha }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
        PUSHED_FROM: ${{ github.event.before }}
        PULL_REQUEST_HEAD: ${{ github.event.pull_request.head.sha }}
        STRICT: ${{ inputs.strict }}
        COMMENT: ${{ inputs.comment }}
        MODEL: ${{ inputs.model }}
        CHECKED_FOLDER: ${{ inputs.working-directory }}
        SOURCES: ${{ inputs.sources }}
        COMMENT_TOKEN: ${{ inputs.token }}
        PULL_REQUEST: ${{ github.event.pull_request.number }}
      run: |
        # Two ways to compare a commit with itself, and so to pass by accident.
        if [ "$GITHUB_EVENT_NAME" = push ] && [ "$GITHUB_REF" = "refs/heads/$DEFAULT_BRANCH" ]; then
          BASE="${BASE:-$PUSHED_FROM}"
          if [[ "$BASE" =~ ^0+$ ]]; then
            echo "::notice::This is the branch's first push, so there is no earlier commit to compare it with."
            BASE=HEAD
          fi
        elif [ "$GITHUB_EVENT_NAME" = pull_request_target ] &&
          ! git -C "$CHECKED_FOLDER" merge-base --is-ancestor "$PULL_REQUEST_HEAD" HEAD 2>/dev/null; then
          echo "::error::The pull request is not checked out. Run on pull_request, with fetch-depth 0."
          exit 1
        fi
        options=(--format github "--root=$CHECKED_FOLDER")
        [ -z "$BASE" ] || options+=("--base=$BASE")
        [ -z "$MODEL" ] || options+=(--ask "--model=$MODEL")
        [ "$STRICT" = false ] || options+=(--strict)
        while IFS= read -r source; do
          [ -z "$source" ] || options+=("--source=$source")
        done <<< "$SOURCES"
        status=0
        COMMENT_TOKEN="" "$PYTHON" -I -X utf8 -m ruledout check "${options[@]}" || status=$?
        if [ "$COMMENT" != false ] && [ -n "$PULL_REQUEST" ] && [ -s "$GITHUB_STEP_SUMMARY" ]; then
          "$PYTHON" -I -m ruledout.check.comment "$GITHUB_STEP_SUMMARY"
        fi
        exit "$status"
