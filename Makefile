# The front door. CMake's presets do the building; scripts/setup.sh installs what they need.
.PHONY: run build test test-slow images install deb windows test-shipping fuzz benchmark lint format rv32 \
        firmware answers post-quantum-answers model clean

# Set up, build, and print what four chips sustain. ARGS goes to `espbench run`, in place of that.
run:
	@$(MAKE) --no-print-directory build
	@build/bin/espbench run --html build/report.html $(or $(ARGS),--chip $(usual_chips) --brief)

usual_chips = esp32,esp32s3,esp32c3,esp32c6

# PROVIDERS=all adds the optional libraries, of which wolfSSL is under the GPL (docs/providers.md).
# The choice stays until the next one, such as PROVIDERS=none.
build:
	@scripts/setup.sh build rv32-compiler
	@scripts/get-providers.sh $(PROVIDERS)
	@$(call compile,default,,$(if $(PROVIDERS),"-DESPBENCH_PROVIDERS=$(PROVIDERS)"))
	@# `espbench check` runs these. Without the compiler, it says what to install.
	@if command -v riscv64-unknown-elf-g++ >/dev/null; then $(call compile_rv32,--target trials); fi

# ARGS goes to CTest: ARGS="-R Eap" runs the tests with that in their names.
test test-slow:
	@scripts/setup.sh build test peers providers rv32
	@$(call compile_rv32,--target all trials)
	@$(call compile,test)
	@# The tool builds its rv32 images on first use, which no test should have to wait for.
	@for profile in stock tuned; do \
	    build-test/bin/espbench console --target rv32 --profile $$profile </dev/null >/dev/null || exit; \
	done
	@ctest --preset $@ $(ARGS)

# The rv32 images that an installed tool runs for `--chip`, with no compiler.
images: build
	@rm -rf build/images
	@build/bin/espbench pack-images build/images

# Into PREFIX, such as ~/.local, which then needs no checkout (docs/install.md).
PREFIX ?= /usr/local
install: images
	@cmake --install build --prefix $(PREFIX) >/dev/null
	@echo "espbench is installed in $(PREFIX)/bin." >&2

deb: images
	@scripts/setup.sh deb
	@cd build && cpack

# build-windows/bin/espbench.exe, and a .zip of it with the manual and the licences.
windows: images
	@scripts/setup.sh build windows
	@$(call compile,windows)
	@cd build-windows && cpack

# Tests the installation, the .deb, and espbench.exe under Wine. ARGS goes to GoogleTest.
test-shipping: deb windows
	@scripts/setup.sh test providers rv32 shipping
	@$(call compile,test,--target shipping-tests)
	@build-test/bin/shipping-tests $(ARGS)

# A short, seeded run of each fuzzer. ARGS="--seconds 600 NAME" gives one of them ten minutes.
fuzz:
	@scripts/fuzz.sh $(ARGS)

# Checks the targets of speed and memory in benchmarks/NAME.cpp.
benchmark: build
	@scripts/setup.sh test benchmark
	@$(call compile,default,--target benchmark-$(NAME))
	@build/bin/benchmark-$(NAME)

lint:
	@scripts/setup.sh build test lint providers rv32
	@scripts/get-actionlint.sh
	@scripts/lint.sh

format:
	@scripts/setup.sh lint
	@scripts/lint.sh --fix

# The stock image for the emulated core. `espbench run --target rv32` builds it too.
rv32:
	@scripts/setup.sh build rv32
	@$(compile_rv32)

firmware:
	@scripts/build-firmware.sh

# Renews the answers that the crypto cases are checked against.
answers:
	@scripts/setup.sh build test providers
	@$(call compile,test,--target known-answers)
	@build-test/bin/known-answers >build-test/known_answers.inc
	@mv build-test/known_answers.inc device/suites/crypto/

# The same for ML-KEM and ML-DSA. OPENSSL_LIB is a folder with the libcrypto.so.3 of 3.5 or later.
post-quantum-answers:
	@scripts/setup.sh build test providers
	@$(call compile,test,--target $@)
	@LD_LIBRARY_PATH=$(OPENSSL_LIB) build-test/bin/$@ >build-test/post_quantum_answers.inc
	@mv build-test/post_quantum_answers.inc device/suites/crypto/

# Renews the counts that `espbench estimate` carries, fits its prices, and prints the model's errors.
model: build
	@build/bin/espbench count-work data/model
	@$(call compile,default)
	@build/bin/espbench fit-model data/model
	@$(call compile,default)

clean:
	rm -rf build build-*

# Standard output is kept for results.
compile = cmake --preset $(1) $(3) --log-level=WARNING >&2 && cmake --build --preset $(1) $(2) >&2
# The tool builds there too, under the same lock.
compile_rv32 = mkdir -p build-rv32 && flock build-rv32 sh -c '$(call compile,rv32,$(1))'
