version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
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
    # Imports point one way. Each layer may import itself and those listed before it; tests may import anything.
    depguard:
      rules:
        numerics:
          list-mode: lax
          files: ["${config-path}/core/**", "${config-path}/internal/numeric/**", "!$test"]
          deny: &module
            - { pkg: github.com/argand/argand/, desc: that is a higher layer; see docs/architecture.md }
          allow:
            - github.com/argand/argand/core
            - github.com/argand/argand/internal/numeric
            - github.com/argand/argand/internal/files/literal
        files:
          list-mode: lax
          files: ["${config-path}/internal/files/**", "!$test"]
          deny: *module
          allow:
            - github.com/argand/argand/core/fp
            - github.com/argand/argand/internal/files
            - github.com/argand/argand/core/precise
        truth:
          list-mode: lax
          files: ["${config-path}/internal/truth/**", "!$test"]
          deny: *module
          allow:
            - github.com/argand/argand/core/fp
            - github.com/argand/argand/internal/subject$
            - github.com/argand/argand/internal/subject/formula
            - github.com/argand/argand/internal/truth
        kernel:
          list-mode: lax
          files: ["${config-path}/internal/kernel/**", "!$test"]
          deny: *module
          allow:
            - github.com/argand/argand/core
            - github.com/argand/argand/internal/numeric
            - github.com/argand/argand/internal/files/literal
            - github.com/argand/argand/internal/kernel
            - github.com/argand/argand/wgsl/shaders
        subject:
          list-mode: lax
          files: ["${config-path}/internal/subject/**", "!$test"]
          deny: *module
          allow:
            - github.com/argand/argand/core
            - github.com/argand/argand/internal/numeric
            - github.com/argand/argand/internal/files/literal
            - github.com/argand/argand/internal/kernel
            - github.com/argand/argand/wgsl/shaders
            - github.com/argand/argand/internal/subject
        formula:
          list-mode: lax
          files: ["${config-path}/formula/**", "!$test"]
          deny: *module
          allow:
            - github.com/argand/argand/core
            - github.com/argand/argand/internal/numeric
            - github.com/argand/argand/internal/subject
        plan:
          list-mode: lax
          files: ["${config-path}/internal/plan/**", "!$test"]
          deny: *module
          allow:
            - github.com/argand/argand/core
            - github.com/argand/argand/internal/numeric
            - github.com/argand/argand/internal/files/literal
            - github.com/argand/argand/internal/kernel
            - github.com/argand/argand/wgsl/shaders
            - github.com/argand/argand/internal/subject
            - github.com/argand/argand/internal/plan
        gpu:
          list-mode: lax
          files: ["${config-path}/gpu/**", "!$test"]
          deny: *module
          allow:
            - github.com/argand/argand/core
            - github.com/argand/argand/internal/numeric
            - github.com/argand/argand/internal/files/literal
            - github.com/argand/argand/internal/kernel
            - github.com/argand/argand/wgsl/shaders
            - github.com/argand/argand/internal/subject
            - github.com/argand/argand/internal/plan
            - github.com/argand/argand/gpu
        run:
          list-mode: lax
          files: ["${config-path}/internal/run/**", "!$test"]
          deny: *module
          allow:
            - github.com/argand/argand/core
            - github.com/argand/argand/internal/numeric
            - github.com/argand/argand/internal/files/literal
            - github.com/argand/argand/internal/kernel
            - github.com/argand/argand/wgsl/shaders
            - github.com/argand/argand/internal/subject
            - github.com/argand/argand/internal/plan
            - github.com/argand/argand/gpu
            - github.com/argand/argand/internal/run
        study:
          list-mode: lax
          files: ["${config-path}/internal/study/**", "!$test"]
          deny: *module
          allow:
            - github.com/argand/argand/core
            - github.com/argand/argand/internal/numeric
            - github.com/argand/argand/internal/kernel
            - github.com/argand/argand/wgsl/shaders
            - github.com/argand/argand/internal/subject
            - github.com/argand/argand/internal/plan
            - github.com/argand/argand/gpu
            - github.com/argand/argand/internal/run
            - github.com/argand/argand/internal/study
            - github.com/argand/argand/internal/truth
            - github.com/argand/argand/internal/files
        lab:
          files: ["${config-path}/lab/**", "${config-path}/internal/view/**", "!$test"]
          deny:
            - { pkg: github.com/argand/argand/cmd, desc: that is a face or for tests }
            - { pkg: github.com/argand/argand/server, desc: that is a face or for tests }
            - { pkg: github.com/argand/argand/wasm, desc: that is a face or for tests }
            - { pkg: github.com/argand/argand/internal/testing, desc: that is a face or for tests }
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
