ENTRY(_start)
PHDRS { all PT_LOAD FLAGS(7); }
SECTIONS {
  . = 0x400000;
  .text : { *(.literal .text .literal.* .text.*) } :all
  /* QEMU watches pages that hold code, so data shares none with it. */
  .executable_ram ALIGN(4096) : { *(.executable_ram) }
  .rodata ALIGN(4096) : { *(.rodata .rodata.*) }
  .data : { *(.data .data.*) *(.bss .bss.* COMMON) }
}
