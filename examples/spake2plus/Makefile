# SPAKE2+ on a kit's group. By default the curve is P-256, and the results are compared with RFC 9383's.
#   make run           on this machine. For another curve, give CURVE=its.json.
#   make run-valgrind  the same, where Valgrind reports any branch or address that depends on a secret.
#   make run-m4        on QEMU's Cortex-M4 board.
CURVE ?= P-256
BUILD ?= build/$(notdir $(CURVE))
CURVEWRIGHT ?= $(or $(wildcard ../../.venv/bin/curvewright),curvewright)
CROSS_CC ?= arm-none-eabi-gcc
CFLAGS = -O2 -std=c99 -Wall -Wextra -Werror $(if $(filter P-256,$(CURVE)),-DRFC_9383)
GENERATE = $(CURVEWRIGHT) gen curve $(CURVE) --only hash,hash-to-curve,hkdf
SOURCES = main.c spake2plus.c spake2plus.h
BOARD = ../firmware/board.c ../firmware/board.ld

run: $(BUILD)/main
	$<

run-valgrind: $(BUILD)/tainted
	valgrind -q --error-exitcode=1 $<

run-m4: $(BUILD)/main.elf
	qemu-system-arm -M mps2-an386 -nographic -semihosting-config enable=on,target=native -kernel $<

$(BUILD)/tainted: CFLAGS += -DCW_VALGRIND
$(BUILD)/main $(BUILD)/tainted: $(SOURCES) host.c $(BUILD)/host/cw.c
	$(CC) $(CFLAGS) -I$(BUILD)/host/include $(filter %.c,$^) -o $@

$(BUILD)/main.elf: $(SOURCES) $(BOARD) $(BUILD)/m4/cw.c
	$(CROSS_CC) $(CFLAGS) -mthumb -mcpu=cortex-m4 -ffreestanding -ffunction-sections -fdata-sections -nostdlib \
		-T ../firmware/board.ld -Wl,--gc-sections -I$(BUILD)/m4/include $(filter %.c,$^) -o $@

$(BUILD)/host/cw.c:
	$(GENERATE) -o $(@D)
$(BUILD)/m4/cw.c:
	$(GENERATE) --target cortex-m4 -o $(@D)

.DELETE_ON_ERROR:
.PHONY: run run-valgrind run-m4
