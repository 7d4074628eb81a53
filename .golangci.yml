version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - durationcheck
    - errorlint
    - gocheckcompilerdirectives
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    errcheck:
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    nolintlint:
      require-explanation: true
      require-specific: true
      # A directive may be needed for only one of the two targets that are linted.
      allow-unused: true
    revive:
      rules:
        - name: context-as-argument
          arguments: [{ allow-types-before: "*testing.T,testing.TB" }]
        - name: error-return
        - name: exported
          arguments: [disable-stuttering-check]
        - name: package-comments
        - name: receiver-naming
        - name: unreachable-code
    staticcheck:
      # The QF checks are suggestions, and several would put code outside the kernel language.
      checks: [all, -QF*, -ST1003]
    unconvert:
      # float32(x*y) is not redundant: it forbids the compiler to fuse the product.
      fast-math: false
  exclusions:
    generated: strict
    rules:
      - path: (^|/)internal/
        linters: [revive]
        text: "^exported:"
      - linters: [errcheck]
        source: "^\\s*defer .*\\.Close\\(\\)$"
      # The same holds for T(x*y) where T is a type parameter.
      - linters: [unconvert]
        source: "\\b[A-Z]\\(.*[*/]"

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
