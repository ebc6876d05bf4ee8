version: "2"

linters:
  default: standard
  enable:
    - asasalint
    - bidichk
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errname
    - errorlint
    - exptostd
    - funlen
    - gocheckcompilerdirectives
    - gocognit
    - gocritic
    - godot
    - intrange
    - makezero
    - mirror
    - modernize
    - nilerr
    - nilnesserr
    - nolintlint
    - nosprintfhostport
    - reassign
    - revive
    - rowserrcheck
    - sloglint
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign

  settings:
    # Which folder may import which. Everything outside the module is allowed.
    depguard:
      rules:
        physics:
          list-mode: lax
          files: ["${config-path}/physics/**"]
          allow:
            - github.com/wayfare/wayfare/physics
          deny:
            - pkg: github.com/wayfare/wayfare
              desc: physics imports no other folder
        ecs:
          list-mode: lax
          files: ["${config-path}/ecs/**", "!${config-path}/ecs/rules/**"]
          allow:
            - github.com/wayfare/wayfare/ecs$
            - github.com/wayfare/wayfare/ecs/internal
          deny:
            - pkg: github.com/wayfare/wayfare
              desc: ecs imports no other folder, and not ecs/rules
        sim:
          list-mode: lax
          files: ["${config-path}/internal/sim/**", "${config-path}/ecs/rules/**", "${config-path}/internal/plain/**", "${config-path}/internal/rulebook/**"]
          allow:
            - github.com/wayfare/wayfare/assets/level
            - github.com/wayfare/wayfare/ecs
            - github.com/wayfare/wayfare/internal/plain
            - github.com/wayfare/wayfare/internal/rulebook
            - github.com/wayfare/wayfare/internal/sim
            - github.com/wayfare/wayfare/internal/wire
            - github.com/wayfare/wayfare/physics
          deny:
            - pkg: github.com/wayfare/wayfare
              desc: the simulation and its rules import only ecs, physics, assets/level and internal
        assets:
          list-mode: lax
          files: ["${config-path}/assets/**", "${config-path}/internal/bundle/**"]
          allow:
            - github.com/wayfare/wayfare/assets
            - github.com/wayfare/wayfare/internal/bounded
            - github.com/wayfare/wayfare/internal/accept
            - github.com/wayfare/wayfare/internal/bundle
            - github.com/wayfare/wayfare/internal/sandbox
            - github.com/wayfare/wayfare/internal/wire
            - github.com/wayfare/wayfare/physics
          deny:
            - pkg: github.com/wayfare/wayfare
              desc: assets imports only physics and internal
        level:
          list-mode: lax
          files: ["${config-path}/assets/level/**"]
          allow:
            - github.com/wayfare/wayfare/assets/level
            - github.com/wayfare/wayfare/internal/wire
            - github.com/wayfare/wayfare/physics
          deny:
            - pkg: github.com/wayfare/wayfare
              desc: assets/level goes into the wasm, so it imports only physics and internal/wire
        netcode:
          list-mode: lax
          files: ["${config-path}/netcode/**", "${config-path}/internal/{host,protocol,transport}/**"]
          allow:
            - github.com/wayfare/wayfare/assets/level
            - github.com/wayfare/wayfare/ecs
            - github.com/wayfare/wayfare/internal/host
            - github.com/wayfare/wayfare/internal/lossy
            - github.com/wayfare/wayfare/internal/protocol
            - github.com/wayfare/wayfare/internal/rulebook
            - github.com/wayfare/wayfare/internal/sim
            - github.com/wayfare/wayfare/internal/slab
            - github.com/wayfare/wayfare/internal/transport
            - github.com/wayfare/wayfare/internal/wire
            - github.com/wayfare/wayfare/netcode
            - github.com/wayfare/wayfare/physics
          deny:
            - pkg: github.com/wayfare/wayfare
              desc: netcode imports only ecs, physics, assets/level and internal
        journal:
          list-mode: lax
          files: ["${config-path}/journal/**"]
          allow:
            - github.com/wayfare/wayfare/internal/testdb
            - github.com/wayfare/wayfare/internal/wire
            - github.com/wayfare/wayfare/journal
          deny:
            - pkg: github.com/wayfare/wayfare
              desc: journal imports only internal
        server:
          list-mode: lax
          files: ["${config-path}/server/**"]
          deny:
            - pkg: github.com/wayfare/wayfare/bench
              desc: server does not import bench
            - pkg: github.com/wayfare/wayfare/cmd
              desc: server does not import cmd
        internal:
          list-mode: lax
          files: ["${config-path}/internal/**", "!${config-path}/internal/{bundle,frozen,host,plain,protocol,rig,rulebook,sim,transport}/**"]
          allow:
            - github.com/wayfare/wayfare/internal/lossy
            - github.com/wayfare/wayfare/internal/sandbox
            - github.com/wayfare/wayfare/internal/slab
            - github.com/wayfare/wayfare/internal/testdb
            - github.com/wayfare/wayfare/internal/wire
          deny:
            - pkg: github.com/wayfare/wayfare
              desc: internal is shared plumbing, so an import here would reach every folder
    errcheck:
      # Messages to a terminal: there is nowhere to report their failure.
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    funlen:
      lines: 70
      statements: 50
    gocognit:
      min-complexity: 30
    govet:
      enable:
        - nilness
        - unusedwrite
    nolintlint:
      require-explanation: true
      require-specific: true

  exclusions:
    generated: strict
    paths:
      - node_modules
    rules:
      # A table of cases may be longer than a screen.
      - path: _test\.go$
        linters: [funlen]

formatters:
  enable:
    - gofmt
    - goimports

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
