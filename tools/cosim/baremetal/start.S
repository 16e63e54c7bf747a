/* From QEMU's loader to main. The loader has zeroed the data, and the global timer stands still. */
	.syntax unified
	.arm
	.section .text.start, "ax"
	.balign 32
vectors:
	b	fault
	b	fault
	b	fault
	b	fault
	b	fault
	b	fault
	b	irq
	b	fault

	.global _start
	.type _start, %function
_start:
	ldr	r0, =vectors
	mcr	p15, 0, r0, c12, c0, 0
	mov	r0, #0xf << 20			@ the floating-point unit
	mcr	p15, 0, r0, c1, c0, 2
	isb
	mov	r0, #1 << 30
	vmsr	fpexc, r0
	cps	#0x12
	ldr	sp, =irq_stack_top
	cps	#0x1f
	ldr	sp, =stack_top
	blx	standin_main

irq:
	push	{r0-r3, r12, lr}
	blx	standin_irq
	pop	{r0-r3, r12, lr}
	subs	pc, lr, #4

fault:
	mov	r0, lr
	ldr	sp, =stack_top
	blx	standin_fault

	.bss
	.balign 8
	.space	1024				@ as in Xilinx's linker script
irq_stack_top:
	.space	256 * 1024
stack_top:
