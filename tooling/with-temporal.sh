#!/usr/bin/env bash
# Runs a command with Temporal at hand: its server's program in KIT_TEST_TEMPORAL, and its worker package on NODE_PATH.
# The package is installed in a temporary folder, or kept in KIT_TEST_TEMPORAL_DIR for the next time if that is set.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=${KIT_TEST_TEMPORAL_DIR:-}
if [ -z "$work" ]; then
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
fi

server=$("$root/.ci/conda-tool" temporalio-cli)/temporal
if [ ! -d "$work/node_modules/@temporalio/worker" ]; then
  version=$(node -p "require('$root/packages/flow/node_modules/@temporalio/client/package.json').version")
  npm install --prefix "$work" --silent --no-audit --no-fund --ignore-scripts "@temporalio/worker@$version"
fi

KIT_TEST_TEMPORAL="$server" NODE_PATH="$work/node_modules" "$@"
