#!/usr/bin/env bash
# kit calls every tool of a Python FastMCP server, and FastMCP's client calls a kit program.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

python3 -m venv "$work/venv"
"$work/venv/bin/pip" install --quiet fastmcp==4.2.12
cd packages/cli
KIT_TEST_FASTMCP_PYTHON="$work/venv/bin/python" npx vitest run test/fastmcp.test.ts
