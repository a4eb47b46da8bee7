packages:
  - packages/*
  - apps/*
  - skills/*

allowBuilds:
  pnpm: true
  esbuild: false
  protobufjs: false

overrides:
  # Version 2 asks for Node 22, and the MCP servers that the tests start take either.
  "@hono/node-server": ^1.19.9
  # pnpm installs a workspace package's optional peers too, and this one is 240 MB. tooling/with-temporal.sh brings it.
  "@kit/flow>@temporalio/worker": "-"
