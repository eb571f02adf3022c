# Every target does its own set-up. `make help` lists them.

VENV := .venv
TRAINING := .venv-training
BIN := $(VENV)/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)
INSTALL = $(BIN)/python -m pip install --quiet --disable-pip-version-check --use-pep517 --no-compile
ENGINE ?= whisper
# The tests spend a third of their time waiting, so two cores keep three workers busy.
PYTEST := $(BIN)/python -m pytest --numprocesses 3 --dist loadfile --no-loadscope-reorder
# The tests start Python hundreds of times, and each would compile the product again.
unexport PYTHONDONTWRITEBYTECODE

.DEFAULT_GOAL := help
.PHONY: help run check test lint format bench bench-hearing bench-understanding train chaos clean
.PHONY: train-leanings lint-python lint-pages apt-programs test-programs test-models
.PHONY: test-real-time test-services test-units

help: ## List the chores
	@awk -F ':.*## ' '/^[a-z]/ && NF == 2 {printf "  make %-20s %s\n", $$1, $$2}' Makefile

run: $(VENV)/has-product ## Start the game host; ARGS="--port 9000" passes flags on
	@exec $(BIN)/sleighbell $(ARGS)

check: ## Lint, then run the unit tests
	@$(MAKE) --no-print-directory --jobs 2 lint
	$(PYTEST) --quiet tests/unit

test: ## Lint, then run every test; ARGS goes to pytest
	@$(MAKE) --no-print-directory --jobs 5 lint test-programs test-models
ifdef ARGS
	$(BIN)/python -m pytest $(ARGS)
else
	@$(MAKE) --no-print-directory --jobs 3 --keep-going --output-sync test-real-time test-services test-units
endif

# These run together. Sound cannot wait, and the unit tests use the time that the others spend waiting.
test-real-time:
	$(BIN)/python -m pytest --quiet tests/real_time

test-services:
	nice -n 10 $(PYTEST) --ignore tests/real_time --ignore tests/unit

test-units:
	nice -n 19 $(PYTEST) --numprocesses 2 --quiet tests/unit

lint: lint-python lint-pages ## Check style, types, imports and the pages' code

lint-python: $(VENV)/has-tools
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

lint-pages: node_modules/.has-tools
	npm run --silent lint

format: $(VENV)/has-tools ## Format the Python and sort its imports
	$(BIN)/ruff check --select I --fix --quiet
	$(BIN)/ruff format

bench: test-programs ## Measure speed, memory, talk and the pages
	$(BIN)/python -m tests.bench.speed
	$(BIN)/python -m tests.bench.talk
	$(BIN)/python -m tests.bench.pages

bench-hearing: test-programs ## Measure recognition; ARGS=--quick takes minutes, and ENGINE=vosk tries Vosk
	$(BIN)/python -m tests.bench.hearing --engine $(ENGINE) $(ARGS)

bench-understanding: test-programs ## Measure how everyday speech is understood, typed and spoken
	$(BIN)/python -m tests.bench.understanding $(ARGS)

train: test-programs $(TRAINING)/has-torch ## Train the speech finder, Whisper's adapter and its weights; it takes hours
	$(TRAINING)/bin/python -m deploy.training $(ARGS)

train-leanings: $(VENV)/has-tools ## Learn how words lean, in a minute; ARGS is CLINC's data_full.json
	$(BIN)/uv pip install --quiet --python $(VENV) scikit-learn==1.9.1
	$(BIN)/python -m deploy.training.leanings $(ARGS)

chaos: $(VENV)/has-tools ## Play seeded games through 500 faults
	$(BIN)/python -m tests.bench.chaos $(ARGS)

clean: ## Remove the environment and caches; saved games and downloads stay
	rm -rf $(VENV) $(TRAINING) node_modules build dist .hypothesis .*_cache
	find services shared tests -name __pycache__ -prune -exec rm -rf {} +

$(BIN)/pip:
	@sh deploy/make-venv.sh $(VENV)

$(VENV)/has-product: pyproject.toml | $(BIN)/pip
	@echo "Installing Sleighbell into $(VENV): about 150 MB of libraries, in a minute or two."
	@$(INSTALL) --prefer-binary --editable .
	@$(INSTALL) --only-binary :all: --editable '.[piper]' 2>/dev/null \
		|| echo "Piper cannot be installed here, so the host will use the system's voice."
	@touch $@

$(VENV)/has-tools: pyproject.toml | $(BIN)/pip
	$(INSTALL) uv
	$(BIN)/uv pip install --quiet --python $(VENV) --editable '.[dev,piper]'
	@touch $@ $(VENV)/has-product

$(TRAINING)/has-torch: pyproject.toml deploy/training/requirements.txt
	@sh deploy/make-venv.sh $(TRAINING)
	$(TRAINING)/bin/python -m pip install --quiet -r deploy/training/requirements.txt --editable '.[piper]'
	@touch $@

apt-programs: | $(BIN)/pip
	@$(BIN)/python -m tests.harness.programs --apt

test-programs: apt-programs node_modules/.has-tools $(VENV)/has-tools
	@$(BIN)/python -m tests.harness.programs

test-models: $(VENV)/has-tools
	@$(BIN)/python -m tests.harness.models

node_modules/.has-tools: package.json | $(VENV)/has-tools
	@$(BIN)/python -m tests.harness.programs npm
	npm install --no-package-lock --no-audit --no-fund --silent
	@touch $@
