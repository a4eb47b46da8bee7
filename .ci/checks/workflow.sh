#!/usr/bin/env bash
# The GitHub Actions workflows are valid.
set -euo pipefail
tools=$(.ci/conda-tool actionlint)
"$tools/actionlint" .github/workflows/*.yml
