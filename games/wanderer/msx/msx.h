/* Between the files of the MSX's layer. */
#include "machine.h"

#define MEMORY(address) (*(volatile byte *)(address))

/* The BIOS's interrupt handler uses the same ports. sdcc's __critical overwrites arguments. */
#define DISABLE() __asm__("di")
#define ENABLE() __asm__("ei")

/* Konami's mapper. The window at 8000h shows the SCC, and that at A000h any data. */
void select_8000(byte bank);
void select_a000(byte bank);
#define WINDOW ((const byte *)0xA000)
#define BANK_SIZE 0x2000

__sfr __at(0xA0) psg_address;
__sfr __at(0xA1) psg_write;
__sfr __at(0xA2) psg_read;

void start_video(void);
void start_audio(byte may_use_scc);
void set_psg(byte number, byte value);
