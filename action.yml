name: Menagerie review
description: Checks, balances and compares the monsters that a pull request changes, marks each finding on its line, and writes the job's summary.

inputs:
  folder:
    description: The folder that holds the monster files.
    default: .
  base:
    description: The git revision to compare with. The default is the branch that a pull request's merge commit was made on, for which the checkout needs a fetch-depth of 2.
    default: HEAD^1
  site:
    description: The address at which the viewer is served, for links.
    default: http://localhost:8080/
  artifact:
    description: The name of the artifact that holds the review with its pictures.
    default: monster-review

runs:
  using: composite
  steps:
    - name: Identify the command's source
      id: source
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        hash="$(find Cargo.toml Cargo.lock assets crates -type f | LC_ALL=C sort | git hash-object --stdin-paths | git hash-object --stdin)"
        echo "hash=$hash" >>"$GITHUB_OUTPUT"
    - name: Restore the command
      id: cache
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/menagerie
        key: menagerie-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.hash }}
    - name: Build the command
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: |
        rustup toolchain install 1.95 --profile minimal
        cargo +1.95 install --locked --path "$GITHUB_ACTION_PATH/crates/menagerie-cli" \
          --root "$RUNNER_TEMP/menagerie" --target-dir "$RUNNER_TEMP/menagerie-build"
    # It is saved now, since a job that finds a fault fails, and a failed job saves nothing at its end.
    - name: Keep the command
      if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/menagerie
        key: ${{ steps.cache.outputs.cache-primary-key }}
    - name: Review the monsters
      shell: bash
      env:
        BASE: ${{ inputs.base }}
        FOLDER: ${{ inputs.folder }}
        SITE: ${{ inputs.site }}
      run: |
        mkdir -p "$RUNNER_TEMP/monster-review"
        "$RUNNER_TEMP/menagerie/bin/menagerie" review --summary "$GITHUB_STEP_SUMMARY" --base-url "$SITE" \
          --markdown "$RUNNER_TEMP/monster-review/review.md" --force -- "$BASE" "$FOLDER"
    - name: Keep the review and its pictures
      if: ${{ !cancelled() }}
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.artifact }}
        path: ${{ runner.temp }}/monster-review
        if-no-files-found: ignore
