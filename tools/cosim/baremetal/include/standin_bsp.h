/* Stands in for Xilinx's standalone BSP in QEMU: the few names that zecc_xilinx.h uses, under the
 * real headers' names. With SDT defined it has that flow's names, and else the classic flow's. */
#ifndef STANDIN_BSP_H
#define STANDIN_BSP_H

#include <stdint.h>

#define XST_SUCCESS 0
#define XST_FAILURE 1
#define XPAR_SCUGIC_CPU_BASEADDR 0xf8f00100u
#define XPAR_SCUGIC_DIST_BASEADDR 0xf8f01000u
#define XSCUGIC_MAX_NUM_INTR_INPUTS 95u
#define XIL_EXCEPTION_ID_INT 5u

/* QEMU's timers tick at 100 MHz. */
#ifndef STANDIN_CPU_HZ
#define STANDIN_CPU_HZ 200000000u
#endif

typedef void (*Xil_ExceptionHandler)(void *data);

typedef struct {
    uintptr_t CpuBaseAddress;
} XScuGic_Config;

typedef struct {
    struct {
        Xil_ExceptionHandler handler;
        void *argument;
    } table[XSCUGIC_MAX_NUM_INTR_INPUTS];
} XScuGic;

void Xil_ExceptionInit(void);
void Xil_ExceptionRegisterHandler(uint32_t id, Xil_ExceptionHandler handler, void *argument);
void Xil_ExceptionEnable(void);

/* Takes a device id, or under SDT the distributor's address. */
XScuGic_Config *XScuGic_LookupConfig(uintptr_t which);
int32_t XScuGic_CfgInitialize(XScuGic *gic, XScuGic_Config *config, uint32_t address);
void XScuGic_SetPriorityTriggerType(XScuGic *gic, uint32_t id, uint8_t priority, uint8_t trigger);
int32_t XScuGic_Connect(XScuGic *gic, uint32_t id, Xil_ExceptionHandler handler, void *argument);
void XScuGic_Enable(XScuGic *gic, uint32_t id);
void XScuGic_InterruptHandler(XScuGic *gic);

#ifdef SDT
#define XGet_CpuFreq() STANDIN_CPU_HZ
#define XINTC_TRIGGER_SHIFT 12
int XSetupInterruptSystem(void *argument, void *handler, uint32_t id, uintptr_t parent,
                          uint16_t priority);
#else
#define XPAR_CPU_CORTEXA9_0_CPU_CLK_FREQ_HZ STANDIN_CPU_HZ
#define XPAR_SCUGIC_SINGLE_DEVICE_ID 0u
#endif

#endif
