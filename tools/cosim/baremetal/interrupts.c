/* The stand-in BSP's interrupt controller. */
#include <stddef.h>

#include "standin_bsp.h"

#define CPU(offset) (*(volatile uint32_t *)(XPAR_SCUGIC_CPU_BASEADDR + (offset)))
#define DISTRIBUTOR(offset) (*(volatile uint32_t *)(XPAR_SCUGIC_DIST_BASEADDR + (offset)))
#define DISTRIBUTOR_BYTE(offset) (*(volatile uint8_t *)(XPAR_SCUGIC_DIST_BASEADDR + (offset)))

enum { CONTROL = 0, PRIORITY_MASK = 4, ACKNOWLEDGE = 0xc, END = 0x10 };
enum { ENABLE = 0x100, PRIORITY = 0x400, TARGET = 0x800, TRIGGER = 0xc00 };

static Xil_ExceptionHandler irq_handler;
static void *irq_argument;

/* Called from the vector table. */
void standin_irq(void)
{
    irq_handler(irq_argument);
}

void Xil_ExceptionInit(void)
{
}

void Xil_ExceptionRegisterHandler(uint32_t id, Xil_ExceptionHandler handler, void *argument)
{
    if (id == XIL_EXCEPTION_ID_INT) {
        irq_handler = handler;
        irq_argument = argument;
    }
}

void Xil_ExceptionEnable(void)
{
    __asm__ volatile("cpsie i" ::: "memory");
}

XScuGic_Config *XScuGic_LookupConfig(uintptr_t which)
{
    static XScuGic_Config config = {XPAR_SCUGIC_CPU_BASEADDR};
#ifdef SDT
    return which == XPAR_SCUGIC_DIST_BASEADDR ? &config : NULL;
#else
    return which == XPAR_SCUGIC_SINGLE_DEVICE_ID ? &config : NULL;
#endif
}

int32_t XScuGic_CfgInitialize(XScuGic *gic, XScuGic_Config *config, uint32_t address)
{
    if (!gic || !config || !address)
        return XST_FAILURE;
    for (uint32_t id = 0; id < XSCUGIC_MAX_NUM_INTR_INPUTS; id++)
        DISTRIBUTOR_BYTE(PRIORITY + id) = 0xa0;
    DISTRIBUTOR(CONTROL) = 1;
    CPU(PRIORITY_MASK) = 0xf0;
    CPU(CONTROL) = 1;
    return XST_SUCCESS;
}

void XScuGic_SetPriorityTriggerType(XScuGic *gic, uint32_t id, uint8_t priority, uint8_t trigger)
{
    const uint32_t word = TRIGGER + id / 16 * 4, shift = id % 16 * 2;
    (void)gic;
    DISTRIBUTOR_BYTE(PRIORITY + id) = priority;
    DISTRIBUTOR(word) = (DISTRIBUTOR(word) & ~(3u << shift)) | (uint32_t)trigger << shift;
}

int32_t XScuGic_Connect(XScuGic *gic, uint32_t id, Xil_ExceptionHandler handler, void *argument)
{
    gic->table[id].handler = handler;
    gic->table[id].argument = argument;
    return XST_SUCCESS;
}

void XScuGic_Enable(XScuGic *gic, uint32_t id)
{
    (void)gic;
    DISTRIBUTOR_BYTE(TARGET + id) = 1;
    DISTRIBUTOR(ENABLE + id / 32 * 4) = 1u << id % 32;
}

/* An interrupt with no handler is a mistake, and ends the run. */
void XScuGic_InterruptHandler(XScuGic *gic)
{
    const uint32_t id = CPU(ACKNOWLEDGE);
    if (id < XSCUGIC_MAX_NUM_INTR_INPUTS) {
        if (!gic->table[id].handler)
            __builtin_trap();
        gic->table[id].handler(gic->table[id].argument);
    }
    CPU(END) = id;
}

#ifdef SDT
/* The id holds the number among the shared interrupts, and above it the trigger. */
int XSetupInterruptSystem(void *argument, void *handler, uint32_t id, uintptr_t parent,
                          uint16_t priority)
{
    static XScuGic gic;
    const uint32_t number = (id & 0xfff) + 32, edge = id >> XINTC_TRIGGER_SHIFT & 3;
    if (XScuGic_CfgInitialize(&gic, XScuGic_LookupConfig(parent), parent) != XST_SUCCESS)
        return XST_FAILURE;
    XScuGic_SetPriorityTriggerType(&gic, number, (uint8_t)priority, edge ? 3 : 1);
    XScuGic_Connect(&gic, number, (Xil_ExceptionHandler)handler, argument);
    Xil_ExceptionRegisterHandler(XIL_EXCEPTION_ID_INT,
                                 (Xil_ExceptionHandler)XScuGic_InterruptHandler, &gic);
    XScuGic_Enable(&gic, number);
    Xil_ExceptionEnable();
    return XST_SUCCESS;
}
#endif
