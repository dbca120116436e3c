# Plays Random against Smart every night, and fails if Smart has lost its edge.
# docs/ci.md shows how to adapt it to a bot of your own.
name: Nightly tournament

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:
    inputs:
      seed:
        description: The seed of an earlier run, to play it again
        default: random

permissions:
  contents: read

jobs:
  tournament:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - name: Install replay
        run: |
          rustup update stable --no-self-update
          cargo +stable install --path . --locked

      - name: Play, and gate on the result
        env:
          SEED: ${{ inputs.seed || 'random' }}
        run: >
          replay tournament jeson-mor random smart
          --games 10000 --seed "$SEED"
          --min-win-rate smart=0.95 --max-forfeits 0
          --out results/nightly --junit results/nightly/junit.xml

      # A failed gate is when these two are needed most.
      - name: Write the job summary
        if: ${{ !cancelled() && hashFiles('results/nightly/summary.md') != '' }}
        run: cat results/nightly/summary.md >> "$GITHUB_STEP_SUMMARY"

      - name: Upload the CSV, the report and the record
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v5
        with:
          name: nightly-tournament
          path: results/nightly
          retention-days: 30
