packages:
  - packages/*
  - apps/*
  - skills/*

allowBuilds:
  pnpm: true
  esbuild: false
