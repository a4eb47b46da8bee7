#!/usr/bin/env bash
# The same flows give the same runs on Temporal, and survive dead workers and a restart of a real server on loopback.
set -euo pipefail
cd packages/flow
bash ../../tooling/with-temporal.sh npx vitest run --no-file-parallelism test/temporal/
