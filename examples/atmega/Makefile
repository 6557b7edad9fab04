# Two boards that agree on a key with a PC. docs/avr.md walks through both.
#
#   make uno PUBLIC=gateway.pub     an ATmega328P encapsulates to a key in its flash
#   make mega                       an ATmega2560 decapsulates with a key in its EEPROM
#   make flash-uno, flash-mega      write the firmware, which also erases the EEPROM
#   make provision-uno              then give this one board a fresh seed
#   make provision-mega PRIVATE=node.key

PQLIZARD ?= ../..
BUILD ?= build
PUBLIC ?= gateway.pub
PRIVATE ?= node.key
AVRDUDE ?= avrdude -c usbasp

PART_uno := atmega328p
PART_mega := atmega2560
FLAGS = -std=c99 -Wall -Wextra -Os -mcall-prologues -mrelax -mstrict-X -DF_CPU=16000000UL \
	-ffunction-sections -fdata-sections -Wl,--gc-sections \
	-I$(PQLIZARD)/include -I$(PQLIZARD)/src -I$(BUILD)
LIBRARY := $(shell find $(PQLIZARD)/src $(PQLIZARD)/include -type f)

.PHONY: uno mega provision-uno provision-mega clean FORCE
.DELETE_ON_ERROR:
.SECONDARY:

uno mega: %: $(BUILD)/%.hex

# Exported on every run, so that naming another key, however old its file, rebuilds the firmware.
$(BUILD)/gateway_key.h: $(PUBLIC) FORCE
	@mkdir -p $(BUILD) && rm -f $@.new
	pqlizard export $< --prepared --name gateway -o $@.new
	@cmp -s $@.new $@ || cp $@.new $@

$(BUILD)/uno.elf: $(BUILD)/gateway_key.h

$(BUILD)/%.elf: %.c serial.c serial.h $(LIBRARY)
	@mkdir -p $(BUILD)
	@avr-gcc -mmcu=$(PART_$*) $(FLAGS) $(filter %.c %.S,$^) -o $@
	@avr-size $@

%.hex: %.elf
	avr-objcopy -O ihex -j .text -j .data $< $@

flash-%: $(BUILD)/%.hex FORCE
	$(AVRDUDE) -p $(PART_$*) -U flash:w:$<:i

provision-uno:
	pqlizard export --eeprom --program "$(AVRDUDE) -p $(PART_uno) -U eeprom:w:{}:i"

provision-mega: $(PRIVATE)
	pqlizard export $< --eeprom --program "$(AVRDUDE) -p $(PART_mega) -U eeprom:w:{}:i"

clean:
	rm -rf $(BUILD)
