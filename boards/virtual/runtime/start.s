# Entry, hardware requests, signals, register-window spill, setjmp, division and square root.
.text
.macro func name
.p2align 2
.global \name
.type \name,@function
\name:
.endm
.literal_position
.literal .Lmain, board_main
.literal .Lspill, spill_windows
.literal .Lnest, nest
.literal .Lspilled, first_frame_spill + 32
.lcomm first_frame_spill, 32
.text
func _start
  l32r a8, .Lspilled  # a signal spills every frame's registers, so this one's need a place too
  addi a9, a1, -12
  s32i a8, a9, 0
  l32r a8, .Lmain
  mov a10, a1
  callx8 a8
func hw_request      # see hardware.h; the plugin leaves the result on the stack
  entry a1, 32
  mov a6, a1
  syscall
  l32i a2, a1, 0
  retw.n
func set_signal_action  # Linux's rt_sigaction
  entry a1, 32
  mov a6, a2
  movi a2, 226
  movi a4, 0
  movi a5, 8
  syscall
  retw.n
func nest
  entry a1, 48
  beqz a2, 1f
  addi a10, a2, -1
  l32r a8, .Lnest
  callx8 a8
1: retw.n
func spill_windows   # deep enough to push every caller's registers onto the stack
  entry a1, 48
  movi a10, 10
  l32r a8, .Lnest
  callx8 a8
  retw.n
# The caller came by call8: its a0-a3 are spilled under our frame, its a4-a7 under its caller's.
func setjmp
  entry a1, 48
  l32r a8, .Lspill
  callx8 a8
  addi a5, a1, -16
  .irp o,0,4,8,12
  l32i a3, a5, \o
  s32i a3, a2, \o
  .endr
  l32i a6, a5, 4      # caller's sp
  addi a6, a6, -16
  .irp o,0,4,8,12
  l32i a3, a6, \o
  s32i a3, a2, 32+\o
  .endr
  l32i a6, a6, 4      # caller's caller's sp
  addi a6, a6, -32
  .irp o,0,4,8,12
  l32i a3, a6, \o
  s32i a3, a2, 16+\o
  .endr
  s32i a0, a2, 48
  movi a2, 0
  retw.n
func longjmp
  entry a1, 48
  l32r a8, .Lspill
  callx8 a8
  addi a5, a1, -16
  .irp o,0,4,8,12
  l32i a4, a2, \o
  s32i a4, a5, \o
  .endr
  l32i a6, a2, 4
  addi a6, a6, -16
  .irp o,0,4,8,12
  l32i a4, a2, 32+\o
  s32i a4, a6, \o
  .endr
  l32i a6, a2, 36
  addi a6, a6, -32
  .irp o,0,4,8,12
  l32i a4, a2, 16+\o
  s32i a4, a6, \o
  .endr
  l32i a0, a2, 48
  mov a2, a3
  retw.n
# These two work under QEMU alone, and never leave this board.
# QEMU does the whole operation in mkdadj.s and mksadj.s; silicon runs about 25 more steps.
func __divsf3
  entry a1, 32
  wfr f1, a2
  wfr f2, a3
  mkdadj.s f2, f1
  rfr a2, f2
  retw.n
func sqrtf
  entry a1, 32
  wfr f1, a2
  mksadj.s f2, f1
  rfr a2, f2
  retw.n
