PYTHON ?= python3
BIN := .venv/bin

# Tests start the command many times, and each start would compile the source again.
unexport PYTHONDONTWRITEBYTECODE

INSTALL := install --quiet --disable-pip-version-check

.PHONY: constraints demo test test-servers test-slow test-long simulate soak bench lint screenshots

demo: .venv/installed
	$(BIN)/buzzpost demo $(ARGS)

test: .venv/installed-dev
	$(BIN)/pytest -q -n auto --dist worksteal

# Needs root, and Debian's postfix, dovecot-imapd, dovecot-lmtpd and postgresql.
test-servers: .venv/installed-dev .venv/mailman/installed
	$(BIN)/pytest -q -m servers

test-slow: .venv/installed-dev
	$(BIN)/pytest -q -n auto --dist worksteal -m 'slow and not servers and not long'

test-long: .venv/installed-dev
	$(BIN)/pytest -q -n auto --dist worksteal -m long

simulate: .venv/installed-dev
	$(BIN)/pytest -q -n auto -m simulation tests/rules

# Needs root, and Debian's postfix, dovecot-imapd and dovecot-lmtpd.
soak: .venv/installed-dev
	$(BIN)/python -m tests.soak $(ARGS)

# Needs root, on Debian 12.
bench: .venv/installed-dev .venv/mailman/installed .venv/release/installed
	tools/install-debian-packages postfix dovecot-imapd dovecot-lmtpd openssl
	$(BIN)/python -m compileall -q bot rules
	$(BIN)/python -m tests.bench $(ARGS)

# Needs Chromium.
screenshots: .venv/installed
	$(BIN)/python tools/screenshots.py

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# Takes the newest versions that pyproject.toml allows. Run .ci/run before you commit them.
constraints:
	$(call freeze,constraints.txt,'.[dev]')
	$(call freeze,tests/support/mailman-constraints.txt,mailman==3.3.10 'setuptools>=77')

define freeze
	$(PYTHON) -m venv --clear build/freeze
	build/freeze/bin/pip $(INSTALL) --no-compile $(2)
	echo '# Written by `make constraints`.' > $(1)
	build/freeze/bin/pip list --format freeze --exclude pip --exclude buzzpost >> $(1)
endef

$(BIN)/pip:
	$(PYTHON) -m venv .venv

# In the environment, since only that also binds the tools that build a package.
.venv/installed .venv/installed-dev: export PIP_CONSTRAINT := constraints.txt
.venv/installed .venv/installed-dev: export PIP_BUILD_CONSTRAINT := constraints.txt

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip $(INSTALL) --editable .
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip $(INSTALL) --editable '.[dev]'
	touch $@ .venv/installed

# Apart, so that Mailman's dependencies never decide the versions of ours.
.venv/mailman/installed: tests/support/mailman-constraints.txt | $(BIN)/pip
	$(PYTHON) -m venv .venv/mailman
	.venv/mailman/bin/pip $(INSTALL) --no-compile --constraint $< mailman
	touch $@

# 0.1.0, for the benchmark to time beside this tree. A clone without its commit goes without it.
RELEASE := a965be5
.venv/release/installed: | $(BIN)/pip
	if git cat-file -e $(RELEASE) 2>/dev/null; then \
	  $(PYTHON) -m venv .venv/release && \
	  git archive --output .venv/release/source.tar $(RELEASE) && \
	  .venv/release/bin/pip $(INSTALL) --constraint constraints.txt .venv/release/source.tar && \
	  touch $@; \
	fi
