/* One layout for QEMU's three boards and the cycle model. The stack grows down to static data. */
MEMORY
{
    FLASH (rx) : ORIGIN = 0x00000000, LENGTH = 256K
    RAM (rw)   : ORIGIN = 0x20000000, LENGTH = 256K
}

ENTRY(rig_reset)

SECTIONS
{
    .text : { KEEP(*(.vectors)) *(.text*) *(.rodata*) . = ALIGN(4); } > FLASH
    .data : ALIGN(4) {
        rig_data_start = .; *(.data*) . = ALIGN(4); rig_data_end = .;
    } > RAM AT > FLASH
    .bss (NOLOAD) : { *(.bss*) *(COMMON) . = ALIGN(4); rig_static_end = .; } > RAM AT > RAM
    /DISCARD/ : { *(.ARM.exidx*) }

    rig_data_image = LOADADDR(.data);
    rig_stack_top = ORIGIN(RAM) + LENGTH(RAM);
}
