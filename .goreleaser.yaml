version: 2
project_name: runctx

builds:
  - main: ./cmd/runctx
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE
      - README.md
      - src: packaging/runctx.1
        dst: man/runctx.1
      - src: internal/command/completions/*
        dst: completions
        strip_parent: true

checksum:
  name_template: checksums.txt

nfpms:
  - formats: [deb]
    maintainer: The runctx authors
    homepage: https://github.com/runctx/runctx
    license: MIT
    section: utils
    description: |-
      tell where a program runs, who started it and what it can do there
      It shows its evidence, and lets one plugin hook work under every AI coding host.
    contents:
      - src: packaging/runctx.1
        dst: /usr/share/man/man1/runctx.1
      - src: internal/command/completions/runctx.bash
        dst: /usr/share/bash-completion/completions/runctx
      - src: internal/command/completions/runctx.zsh
        dst: /usr/share/zsh/vendor-completions/_runctx
      - src: internal/command/completions/runctx.fish
        dst: /usr/share/fish/vendor_completions.d/runctx.fish
      - src: LICENSE
        dst: /usr/share/doc/runctx/copyright
