name: replay
description: Run a replay scenario as a gate, write the job's summary and upload the results

inputs:
  scenario:
    description: The scenario's TOML file, or a folder of them
    required: true
  results:
    description: The folder that the scenario's `out` names, from the root of the repository
    default: results
  artifact:
    description: The name under which that folder is uploaded
    default: replay-results
  max-drop:
    description: If given, a history of the runs is kept, and a win rate may fall by at most so much
    default: ""

runs:
  using: composite
  steps:
    - name: Name this version of replay
      id: version
      shell: bash
      run: echo "key=$("$GITHUB_ACTION_PATH/.github/action.sh" version)" >>"$GITHUB_OUTPUT"

    - uses: actions/cache/restore@v5
      id: cached
      with:
        path: ${{ runner.temp }}/replay
        key: replay-${{ runner.os }}-${{ runner.arch }}-${{ steps.version.outputs.key }}

    - name: Install replay
      shell: bash
      run: '"$GITHUB_ACTION_PATH/.github/action.sh" install'

    # Saved at once, since a failed gate would keep a cache from being saved at the end.
    - uses: actions/cache/save@v5
      if: steps.cached.outputs.cache-hit != 'true'
      with:
        path: ${{ runner.temp }}/replay
        key: ${{ steps.cached.outputs.cache-primary-key }}

    - uses: actions/cache/restore@v5
      if: inputs.max-drop != ''
      with:
        path: ${{ runner.temp }}/replay-history
        key: replay-history-${{ inputs.artifact }}/${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: replay-history-${{ inputs.artifact }}/

    - name: Run the scenario
      shell: bash
      env:
        SCENARIO: ${{ inputs.scenario }}
        RESULTS: ${{ inputs.results }}
        MAX_DROP: ${{ inputs.max-drop }}
      run: '"$GITHUB_ACTION_PATH/.github/action.sh" run'

    - uses: actions/cache/save@v5
      if: ${{ !cancelled() && inputs.max-drop != '' }}
      with:
        path: ${{ runner.temp }}/replay-history
        key: replay-history-${{ inputs.artifact }}/${{ github.run_id }}-${{ github.run_attempt }}

    - uses: actions/upload-artifact@v6
      if: ${{ !cancelled() }}
      with:
        name: ${{ inputs.artifact }}
        path: ${{ inputs.results }}
