/* One image, all in chip memory, at the address that --defsym gives as `base`. */
ENTRY(start)
SECTIONS
{
    . = base;
    .text : { *(.start) *(.text*) *(.rodata*) *(.data*) . = ALIGN(4); }
    .bss : { *(.bss*) *(COMMON) }
    memory_size = . - base;
    /DISCARD/ : { *(.comment) *(.note*) *(.eh_frame) }
}
