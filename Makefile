TERMHOOD  := bin/termhood
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64
FUZZTIME  ?= 2m
PYTHON    := $(or $(TERMHOOD_PYTHON),python3)

.PHONY: demo papers lab build install dist test test-all test-long test-race fuzz lint bench generate clean

demo: build
	@$(TERMHOOD) run demo
	@echo
	@echo "Open out/demo/report.html. Its numbers come from a small model-labelled teaching sample."
	@echo "'make papers' downloads the real corpora and regenerates every table and figure of both papers."

papers: build
	@$(TERMHOOD) run contes cvalue beyond

lab: build
	$(TERMHOOD) lab notebooks -- $(LABFLAGS)

build:
	@CGO_ENABLED=0 go build -o $(TERMHOOD) .

# Into BINDIR if it is given, else where "go install" puts programs.
install:
	$(if $(BINDIR),GOBIN="$(BINDIR)") CGO_ENABLED=0 go install .
	"$$($(if $(BINDIR),GOBIN="$(BINDIR)") go list -f '{{.Target}}' .)" install

dist:
	@set -e; for platform in $(PLATFORMS); do \
		name=termhood-$${platform%/*}-$${platform#*/}; rm -rf dist/$$name; \
		CGO_ENABLED=0 GOOS=$${platform%/*} GOARCH=$${platform#*/} go build -trimpath -o dist/$$name/termhood .; \
		cp -R README.md CHANGELOG.md CONTRIBUTING.md docs dist/$$name; \
		tar -czf dist/$$name.tar.gz -C dist $$name; rm -r dist/$$name; echo dist/$$name.tar.gz; \
	done

# CONTRIBUTING.md says what each tier of tests needs.
test:
	go test -timeout 30m ./...

test-all:
	go test -count 1 -timeout 30m -tags full -run '^TestFull' ./...

test-long: test-race fuzz
	go test -count 1 -timeout 4h -tags long -run '^TestLong' ./...

test-race:
	go test -race -timeout 1h ./...

# By default Go spends up to a minute shrinking each input that reaches new code, and little is left to search.
fuzz:
	@set -e; for package in $$(go list ./...); do \
		for target in $$(go test -list '^Fuzz' $$package | grep '^Fuzz'); do \
			go test -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 100x $$package; \
		done; \
	done

lint:
	golangci-lint run ./...
	go vet -tags full,long ./...
	$(PYTHON) -m ruff check --no-cache .
	$(PYTHON) -m mypy --cache-dir /dev/null $$(git ls-files '*.py' | grep -v testdata/)

bench: build
	go run ./lib/internal/bench $(ROWS)

generate:
	go generate ./...

clean:
	rm -rf bin dist out
