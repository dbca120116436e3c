name: replay
description: Run a replay scenario as a gate, write the job's summary and upload the results

inputs:
  scenario:
    description: The scenario's TOML file, or a folder of them
    required: true
  results:
    description: The folder that gets junit.xml. It is uploaded along with each scenario's `out`
    default: results
  artifact:
    description: The name of the upload
    default: replay-results
  max-drop:
    description: If given, each scenario keeps a history, and a win rate may fall by at most so much
    default: ""

outputs:
  status:
    description: The exit status of the run, such as 1 for a failed gate or 4 for an undecided one
    value: ${{ steps.run.outputs.status }}

runs:
  using: composite
  steps:
    - name: Name the caches and the upload
      id: names
      shell: bash
      env:
        SCENARIO: ${{ inputs.scenario }}
        ARTIFACT: ${{ inputs.artifact }}
      run: '"$GITHUB_ACTION_PATH/.github/action.sh" prepare'

    - uses: actions/cache/restore@v5
      id: program
      with:
        path: ${{ runner.temp }}/replay
        key: ${{ steps.names.outputs.program-key }}

    - name: Install replay
      shell: bash
      # In a composite action, these two are right only under `env`.
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
      run: '"$GITHUB_ACTION_PATH/.github/action.sh" install'

    # Saved at once, since a failed gate would keep a cache from being saved at the end.
    - uses: actions/cache/save@v5
      if: steps.program.outputs.cache-hit != 'true'
      with:
        path: ${{ runner.temp }}/replay
        key: ${{ steps.names.outputs.program-key }}

    - uses: actions/cache/restore@v5
      if: inputs.max-drop != ''
      with:
        path: ${{ runner.temp }}/replay-history
        key: ${{ steps.names.outputs.history-key }}
        restore-keys: ${{ steps.names.outputs.earlier-history-keys }}

    - name: Run the scenario
      id: run
      shell: bash
      env:
        SCENARIO: ${{ inputs.scenario }}
        RESULTS: ${{ inputs.results }}
        MAX_DROP: ${{ inputs.max-drop }}
      run: '"$GITHUB_ACTION_PATH/.github/action.sh" run'

    - uses: actions/cache/save@v5
      if: ${{ !cancelled() && steps.run.outcome != 'skipped' && inputs.max-drop != '' }}
      with:
        path: ${{ runner.temp }}/replay-history
        key: ${{ steps.names.outputs.history-key }}

    - uses: actions/upload-artifact@v6
      if: ${{ !cancelled() && steps.run.outcome != 'skipped' }}
      with:
        name: ${{ steps.names.outputs.artifact }}
        path: ${{ runner.temp }}/replay-upload
        include-hidden-files: true
