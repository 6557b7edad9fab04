# A micro:bit that agrees on a key with a PC. docs/microcontrollers.md walks through it.
#
#   make PUBLIC=gateway.pub         builds microbit.hex, to copy onto the board's USB drive
#   make -s run PUBLIC=gateway.pub  runs it in QEMU instead

PQLIZARD ?= ../..
BUILD ?= build
PUBLIC ?= gateway.pub

FLAGS = -std=c99 -Wall -Wextra -Os -mcpu=cortex-m0 -mthumb \
	-ffunction-sections -fdata-sections -Wl,--gc-sections \
	-nostartfiles --specs=nano.specs -T microbit.ld \
	-I$(PQLIZARD)/include -I$(PQLIZARD)/src -I$(BUILD)
LIBRARY := $(shell find $(PQLIZARD)/src $(PQLIZARD)/include -type f)

.PHONY: run clean FORCE
.DELETE_ON_ERROR:

$(BUILD)/microbit.hex: $(BUILD)/microbit.elf
	arm-none-eabi-objcopy -O ihex $< $@

$(BUILD)/microbit.elf: main.c microbit.c board.h microbit.ld $(BUILD)/gateway_key.h $(LIBRARY)
	@arm-none-eabi-gcc $(FLAGS) $(filter %.c %.S,$^) -o $@

# The header changes only when the key does, whatever the age of its file.
$(BUILD)/gateway_key.h: $(PUBLIC) FORCE
	@mkdir -p $(BUILD) && rm -f $@.new
	pqlizard export $< --name gateway -o $@.new
	@cmp -s $@.new $@ || cp $@.new $@

# The byte that is sent resets the board, which ends QEMU.
run: $(BUILD)/microbit.elf
	echo | qemu-system-arm -machine microbit -nodefaults -display none -serial stdio -no-reboot \
		-kernel $<

clean:
	rm -rf $(BUILD)
