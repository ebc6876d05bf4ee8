# shellcheck shell=bash
# Finds or installs what the tests need. The other scripts source this file.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

golangci_version=2.15.0
# As in `make build`. With another setting, all that imports net would be compiled a second time.
export CGO_ENABLED=0

has() { command -v "$1" >/dev/null; }

fail() {
	printf '%s\n' "$@" >&2
	exit 1
}

# apt_install PACKAGE... fails if there is no apt-get, or no right to use it.
apt_install() {
	local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
	has apt-get || return 1
	if [ "$(id -u)" != 0 ]; then
		{ has sudo && sudo -n true 2>/dev/null; } || return 1
		apt=(sudo -n "${apt[@]}")
	fi
	echo "Installing $* with apt-get." >&2
	# One unreachable source fails the update, but need not fail the install.
	"${apt[@]}" update >&2 || true
	"${apt[@]}" install -y --no-install-recommends "$@" >&2
}

brew_install() {
	has brew || return 1
	echo "Installing ${*: -1} with Homebrew." >&2
	brew install "$@" >&2
}

has_postgres() { go run ./internal/testdb/withdb --check >/dev/null 2>&1; }

need_postgres() {
	has_postgres && return
	# A fault in the checker is no reason to install anything.
	go vet ./internal/testdb/withdb
	if ! apt_install postgresql && brew_install postgresql@17; then
		PATH="$(brew --prefix postgresql@17)/bin:$PATH"
	fi
	has_postgres || fail "The tests need PostgreSQL's server programs (initdb and postgres). Install them:" \
		"  Debian, Ubuntu  sudo apt-get install postgresql" \
		"  Fedora          sudo dnf install postgresql-server" \
		"  macOS           brew install postgresql@17" \
		"The tests start a throwaway server of their own."
}

# The fault tests put PgBouncer before PostgreSQL, and nodes in network namespaces, some behind a NAT. They run on Linux alone.
need_network_tools() {
	local PATH=$PATH:/usr/sbin:/sbin
	[ "$(uname)" != Linux ] || { has pgbouncer && has ip && has nsenter && has nft; } || apt_install pgbouncer iproute2 util-linux nftables ||
		fail "The tests need PgBouncer, ip, nsenter and nft. Install them:" \
			"  Debian, Ubuntu  sudo apt-get install pgbouncer iproute2 util-linux nftables" \
			"  Fedora          sudo dnf install pgbouncer iproute util-linux nftables"
}

# find_browser NAME... prints the path of the first that runs.
find_browser() {
	local name
	for name in "$@"; do
		# On Ubuntu it may be a stub for a snap that is not installed.
		if has "$name" && "$name" --version >/dev/null 2>&1; then
			command -v "$name"
			return
		fi
	done
	return 1
}

find_chromium() {
	find_browser chromium chromium-browser google-chrome google-chrome-stable \
		{,"${HOME:-}"}"/Applications/Chromium.app/Contents/MacOS/Chromium" \
		{,"${HOME:-}"}"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
}

find_firefox() { find_browser firefox firefox-esr {,"${HOME:-}"}"/Applications/Firefox.app/Contents/MacOS/firefox"; }

# need_chromium exports CHROMIUM, the browser's full path.
need_chromium() {
	local found
	if [ -n "${CHROMIUM:-}" ]; then
		found=$(command -v "$CHROMIUM") || fail "CHROMIUM is $CHROMIUM, which is not a program. Correct it or unset it."
	elif ! found=$(find_chromium); then
		apt_install chromium || brew_install --cask google-chrome || true
		found=$(find_chromium) || fail "The tests need Chromium or Chrome. Set CHROMIUM to its path, or install it:" \
			"  Debian  sudo apt-get install chromium" \
			"  Ubuntu  sudo snap install chromium" \
			"  Fedora  sudo dnf install chromium" \
			"  macOS   brew install --cask google-chrome"
	fi
	[[ $found == /* ]] || found=$PWD/$found
	export CHROMIUM=$found
}

# need_firefox exports FIREFOX, the browser's full path.
need_firefox() {
	local found
	if [ -n "${FIREFOX:-}" ]; then
		found=$(command -v "$FIREFOX") || fail "FIREFOX is $FIREFOX, which is not a program. Correct it or unset it."
	elif ! found=$(find_firefox); then
		# Firefox has no software WebGL of its own, and draws with Mesa's.
		apt_install firefox-esr libegl1 libgl1 libgles2 libgl1-mesa-dri || brew_install --cask firefox || true
		found=$(find_firefox) || fail "The tests need Firefox. Set FIREFOX to its path, or install it:" \
			"  Debian  sudo apt-get install firefox-esr libegl1 libgl1 libgles2 libgl1-mesa-dri" \
			"  Ubuntu  sudo snap install firefox" \
			"  Fedora  sudo dnf install firefox mesa-dri-drivers" \
			"  macOS   brew install --cask firefox"
	fi
	[[ $found == /* ]] || found=$PWD/$found
	export FIREFOX=$found
}

# need_packages installs the client's npm packages, unless they are newer than its lock file.
need_packages() {
	local client=assets/client
	[ "$client/node_modules/.package-lock.json" -nt "$client/package-lock.json" ] &&
		[ -e "$client/node_modules/.bin/tsc" ] && return
	(cd "$client" && npm ci --include=dev --no-audit --no-fund)
}

need_golangci() {
	local tools=${XDG_CACHE_HOME:-$HOME/.cache}/wayfare/golangci-lint-$golangci_version
	PATH=$tools:$PATH
	[ "$(golangci-lint version --short 2>/dev/null)" = "$golangci_version" ] && return
	echo "Installing golangci-lint $golangci_version into $tools." >&2
	GOBIN=$tools go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$golangci_version"
	hash -r
}

need_qemu() {
	has qemu-aarch64 || apt_install qemu-user || fail "The arm64 check needs qemu-aarch64: sudo apt-get install qemu-user"
}

need_c_compiler() {
	has "$(go env CC)" || apt_install gcc libc6-dev || fail "The race detector needs a C compiler: sudo apt-get install gcc"
}

go_modules() {
	find . \( -name node_modules -o -name testdata -o -name '.?*' \) -prune -o -name go.mod -exec dirname {} \;
}

# grep_tests ARGUMENT... searches the Go tests. Unlike git grep, it also works in an unpacked archive.
grep_tests() { grep -r --include='*_test.go' --exclude-dir=node_modules "$@" -- *; }
