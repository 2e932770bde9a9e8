packages:
  - packages/*
  - apps/*

# Every dependency ships its binaries, so no install script needs to run.
allowBuilds:
  "@google/genai": false
  better-sqlite3: false
  esbuild: false
  koffi: false
  protobufjs: false
