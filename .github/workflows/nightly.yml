# Plays Random against Smart every night, and fails if Smart has lost its edge.
# docs/ci.md shows how to do the same for a bot of your own.
name: Nightly tournament

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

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
      - uses: ./
        with:
          scenario: .github/nightly.toml
          results: results/nightly
          artifact: nightly-tournament
          max-drop: "0.01"
