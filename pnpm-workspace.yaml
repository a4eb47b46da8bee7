packages:
  - packages/*
  - apps/*
  - skills/*

allowBuilds:
  pnpm: true
  esbuild: false

overrides:
  # Version 2 asks for Node 22, and the MCP servers that the tests start take either.
  "@hono/node-server": ^1.19.9
