- id: ruledout
  name: ruledout check
  description: "Stop a commit that goes against a record with `enforce: block`. Add --strict for any record."
  entry: ruledout check --staged --fail-on-block
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
  minimum_pre_commit_version: "3.2.0"

- id: ruledout-trailers
  name: ruledout trailers
  description: Add a `Decision:` trailer for each record that a commit adds or changes.
  entry: ruledout git-hook prepare-commit-msg
  language: python
  always_run: true
  stages: [prepare-commit-msg]
  minimum_pre_commit_version: "3.2.0"

- id: ruledout-trailers-editor
  name: ruledout trailers
  description: The same for a message that is typed in the editor. Use it together with ruledout-trailers.
  entry: ruledout git-hook commit-msg
  language: python
  always_run: true
  stages: [commit-msg]
  minimum_pre_commit_version: "3.2.0"
