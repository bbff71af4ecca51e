version: "2"
run:
  build-tags: [full, long]
linters:
  default: standard
  enable: [bodyclose, copyloopvar, errorlint, misspell, nilnesserr, unconvert, usestdlibvars, wastedassign]
  settings:
    errcheck:
      # Writes to buffers, hashes and a command's own streams, and clean-ups
      # whose failure loses nothing.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln, os.RemoveAll]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
