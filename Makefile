# The front door. CMake's presets do the building; scripts/setup.sh installs what they need.
.PHONY: run build test fuzz benchmark lint format rv32 firmware answers clean

# Set up, build, measure and print the table. ARGS goes to `espbench run`.
run: build
	@build/bin/espbench run $(ARGS)

build:
	@scripts/setup.sh build
	@$(call compile,default)

test: build
	@scripts/setup.sh test peers
	@$(call compile,test)
	@ctest --preset test

# A short, seeded run of each fuzzer. ARGS="--seconds 600 NAME" gives one of them ten minutes.
fuzz:
	@scripts/fuzz.sh $(ARGS)

# Checks the targets of speed and memory in benchmarks/NAME.cpp.
benchmark: build
	@scripts/setup.sh test
	@$(call compile,default,--target benchmark-$(NAME))
	@build/bin/benchmark-$(NAME)

lint:
	@scripts/setup.sh build test lint
	@scripts/lint.sh

format:
	@scripts/setup.sh lint
	@scripts/lint.sh --fix

# Proves that the shared device code needs no operating system.
rv32:
	@scripts/setup.sh build rv32
	@$(call compile,rv32)
	@scripts/check-bare-metal.sh build-rv32/device/*.a

firmware:
	@scripts/build-firmware.sh

# Renews the answers that the crypto cases are checked against.
answers:
	@scripts/setup.sh build test
	@$(call compile,test,--target known-answers)
	@build-test/bin/known-answers >build-test/known_answers.inc
	@mv build-test/known_answers.inc device/suites/crypto/

clean:
	rm -rf build build-*

# Standard output is kept for results.
compile = cmake --preset $(1) --log-level=WARNING >&2 && cmake --build --preset $(1) $(2) >&2
