ENTRY(_start)
PHDRS { all PT_LOAD FLAGS(7); }
SECTIONS {
  . = 0x400000;
  .text : { *(.literal .text .literal.* .text.*) } :all
  /* QEMU watches pages that hold code, so data shares none with it. */
  .executable_ram ALIGN(4096) : {
    handler_start = .;
    *(.vector_handler.literal .vector_handler)
    low_stubs = ALIGN(4096);
    . = low_stubs + 12K;
    low_stubs_end = .;
    *(.executable_ram)
    high_stubs = .;
    . += 12K;
    high_stubs_end = .;
  }
  .rodata ALIGN(4096) : { *(.rodata .rodata.*) }
  .data : { *(.data .data.*) *(.bss .bss.* COMMON) }
}
