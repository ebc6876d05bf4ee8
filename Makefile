.PHONY: build bundle release run test storm soak fuzz freeze bench page-budget portraits lint

# bin/wayfare, with the browser client embedded. WAYFARE_QUICK=1 compresses that less, and much faster.
build: bundle
	CGO_ENABLED=0 go build -tags bundled -o bin/wayfare ./cmd/wayfare

bundle:
	CGO_ENABLED=0 go run ./cmd/wayfare bundle cmd/wayfare/bundle

# Archives for Linux, macOS and Windows in bin/release. ARGS='-targets linux/arm64' makes only one.
VERSION ?= $(shell git describe --tags --always --dirty)
release: bundle
	GOFLAGS=-trimpath go run ./internal/release -version '$(VERSION)' $(ARGS)

# Flags go in ARGS: make run ARGS='--world court.json'
run: build
	exec bin/wayfare serve $(ARGS)

# Installs PostgreSQL, Chromium and Firefox if they are missing and it may. RACE=1 adds the race detector.
test: build
	bash .ci/test

# The fault simulation, until it has committed so many crossings. ARGS='-seed N' starts it elsewhere.
CROSSINGS ?= 1000000
storm:
	go test ./server/internal/headless -run WhateverFails -v -timeout 0 -crossings $(CROSSINGS) $(ARGS)

# 64 bots on three nodes that keep failing. ARGS='-seed N' gives other faults. Logs, samples and profiles go to runs/.
DURATION ?= 30m
soak:
	mkdir -p runs
	go test ./server/faults -run '^$$' -bench Soak -benchtime 1x -v -timeout 0 -artifacts -outputdir $(CURDIR)/runs -duration $(DURATION) $(ARGS)

# Every parser, for ten minutes each. FUZZTIME=30s is shorter, and ARGS=netcode chooses some.
fuzz:
	bash .ci/fuzz $(ARGS)

# Adds what is new in the public interface to its record in internal/frozen. It removes nothing.
freeze:
	FREEZE=1 go test -count 1 ./internal/frozen ./server/internal/cli ./server/internal/script -run 'Frozen|MetricsCover|ManualHasEvery'

# One table of every benchmark that has a peer or an aim. bench/peers/README.md says what the peers need; any that is
# missing is left out. ARGS='-only physics -rounds 3' chooses and repeats, and ARGS=-write updates docs/performance.md.
bench:
	go run ./bench/compare $(ARGS)

# What the page costs, in Chromium: draw calls, script time, and memory over 50 crossings. `make test` installs what these need.
page-budget: build
	WAYFARE_BINARY=$(CURDIR)/bin/wayfare npm run --prefix assets/client budget

# docs/wayfare.jpg, and pictures of each world in assets/client/screenshots.
portraits: build
	WAYFARE_BINARY=$(CURDIR)/bin/wayfare npm run --prefix assets/client portraits

lint:
	bash .ci/lint
