/* The Amiga's registers, and what the files of its layer share. */
#include "machine.h"

typedef unsigned short word;

#define CUSTOM(name) (*(volatile word *)(0xDFF000 + (name)))
#define POINTER(name) (*(const void *volatile *)(0xDFF000 + (name)))
#define CIA_A(name) (*(volatile byte *)(0xBFE001 + 0x100 * (name)))
#define CIA_B(name) (*(volatile byte *)(0xBFD000 + 0x100 * (name)))

enum {
    DMACONR = 0x002, VPOSR = 0x004, VHPOSR = 0x006, JOY1DAT = 0x00C, POTGOR = 0x016,
    SERDATR = 0x018, INTREQR = 0x01E, DSKPT = 0x020, DSKLEN = 0x024, SERDAT = 0x030,
    SERPER = 0x032, POTGO = 0x034, BLTCON0 = 0x040, BLTCON1 = 0x042, BLTAFWM = 0x044,
    BLTALWM = 0x046, BLTCPT = 0x048, BLTBPT = 0x04C, BLTDPT = 0x054, BLTSIZE = 0x058,
    BLTCMOD = 0x060, BLTBMOD = 0x062, BLTDMOD = 0x066, BLTADAT = 0x074, DSKSYNC = 0x07E,
    COP1LC = 0x080, COPJMP1 = 0x088, DIWSTRT = 0x08E, DIWSTOP = 0x090, DDFSTRT = 0x092,
    DDFSTOP = 0x094, DMACON = 0x096, INTENA = 0x09A, INTREQ = 0x09C, ADKCON = 0x09E,
    AUD0LC = 0x0A0, AUD0LEN = 0x0A4, AUD0PER = 0x0A6, AUD0VOL = 0x0A8, BPL1PT = 0x0E0,
    BPLCON0 = 0x100, BPLCON1 = 0x102, BPL1MOD = 0x108, BPL2MOD = 0x10A, SPR0CTL = 0x142,
    COLOR00 = 0x180, FMODE = 0x1FC
};
enum { PRA, PRB, DDRA, DDRB, SDR = 12, ICR, CRA };

#define SET 0x8000
enum { DSKEN = 0x10, BLTEN = 0x40, COPEN = 0x80, BPLEN = 0x100, DMAEN = 0x200, BBUSY = 0x4000 };
enum { DSKBLK = 0x02, PORTS = 0x08, VERTB = 0x20, INTEN = 0x4000 };

extern volatile byte frames;

void await_lines(unsigned count);
void start_video(void);
void start_audio(void);
void start_controls(void);
void load_progress(const void *sector);
