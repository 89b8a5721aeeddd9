/* Saved progress. Every sector of one track holds it, after a signature. Kickstart is gone by the
 * time of saving, so the track is encoded and written here, in the format that trackdisk reads. */
#include "amiga.h"
#include "amiga/save.h"

enum { STEP = 0x01, OUTWARDS = 0x02, SELECT_0 = 0x08, MOTOR = 0x80, IDLE = 0xFF }; /* CIA B's PRB */
enum { WRITABLE = 0x08, OFF_TRACK_0 = 0x10 }; /* CIA A's PRA */
enum { FAST = 0x0100, WORDSYNC = 0x0400, MFMPREC = 0x1000, DISK_MODES = 0x7F00 }; /* ADKCON */
enum { WRITE = 0x4000, START = 0x8000 }; /* DSKLEN */

#define RUNNING (IDLE & ~MOTOR & ~SELECT_0)
#define MOST_CYLINDERS 84
#define STEP_LINES 64
#define SPIN_UP_FRAMES 30
#define TRANSFER_FRAMES 60

/* Sizes are in long words. */
#define SECTORS 11
#define DATA_SIZE 128
#define LABEL_SIZE 4
#define HEADER_SIZE (2 * (1 + LABEL_SIZE + 2))
#define SECTOR_SIZE (2 + HEADER_SIZE + 2 * DATA_SIZE)
#define GAP_SIZE 400 /* longer than a track's, so that the write overlaps nothing but itself */
#define SYNC 0x4489
#define DATA_BITS 0x55555555
#define FORMAT 0xFFU

static union {
    struct {
        unsigned signature;
        struct progress progress;
    } saved;
    unsigned longs[DATA_SIZE];
} sector;

static unsigned track[GAP_SIZE + SECTORS * SECTOR_SIZE + 1];
static unsigned *track_end;

void load_progress(const void *saved)
{
    const unsigned *from = saved;
    unsigned place;

    for (place = 0; place < DATA_SIZE; ++place)
        sector.longs[place] = from[place];
    if (sector.saved.signature == SIGNATURE && sector.saved.progress.level < level_count)
        progress = sector.saved.progress;
}

/* A clock bit is set between two data bits that are clear. */
static void put_bits(unsigned bits)
{
    unsigned before = track_end == track ? 0 : track_end[-1];

    bits &= DATA_BITS;
    *track_end++ = bits | (~(bits << 1 | bits >> 1 | before << 31) & ~DATA_BITS);
}

static void put_block(const unsigned *longs, unsigned count)
{
    unsigned place;

    for (place = 0; place < count; ++place)
        put_bits(longs[place] >> 1);
    for (place = 0; place < count; ++place)
        put_bits(longs[place]);
}

static void put_checksum(const unsigned *longs, unsigned count)
{
    unsigned sum = 0;

    while (count--)
        sum ^= *longs++;
    sum = (sum ^ sum >> 1) & DATA_BITS;
    put_block(&sum, 1);
}

static void encode_track(void)
{
    static const unsigned label[LABEL_SIZE];
    unsigned number, address;

    for (track_end = track; track_end != track + GAP_SIZE;)
        put_bits(0);
    for (number = 0; number < SECTORS; ++number) {
        address = FORMAT << 24 | 2 * SAVE_CYLINDER << 16 | number << 8 | (SECTORS - number);
        put_bits(0);
        *track_end++ = SYNC << 16 | SYNC;
        put_block(&address, 1);
        put_block(label, LABEL_SIZE);
        put_checksum(&address, 1);
        put_checksum(sector.longs, DATA_SIZE);
        put_block(sector.longs, DATA_SIZE);
        poll();
    }
    put_bits(0);
}

static void step(byte direction)
{
    byte lines = (RUNNING & ~OUTWARDS) | direction;

    CIA_B(PRB) = lines;
    CIA_B(PRB) = lines & ~STEP;
    CIA_B(PRB) = lines;
    await_lines(STEP_LINES);
    poll();
}

static void pass_frame(void)
{
    byte start = frames;

    while (frames == start)
        await_interrupt();
    poll();
}

static void reach_track(void)
{
    unsigned count;

    for (count = 0; count < MOST_CYLINDERS && CIA_A(PRA) & OFF_TRACK_0; ++count)
        step(OUTWARDS);
    pass_frame();
    for (count = 0; count < SAVE_CYLINDER; ++count)
        step(0);
    for (count = 0; count < SPIN_UP_FRAMES; ++count)
        pass_frame();
}

static byte transfer(word direction, unsigned longs)
{
    unsigned count;

    CUSTOM(ADKCON) = DISK_MODES;
    CUSTOM(ADKCON) = SET | MFMPREC | FAST | (direction == WRITE ? 0 : WORDSYNC);
    CUSTOM(DSKSYNC) = SYNC;
    CUSTOM(INTREQ) = DSKBLK;
    CUSTOM(DMACON) = SET | DSKEN;
    POINTER(DSKPT) = track;
    CUSTOM(DSKLEN) = START | direction | 2 * longs;
    CUSTOM(DSKLEN) = START | direction | 2 * longs;
    for (count = 0; count < TRANSFER_FRAMES && !(CUSTOM(INTREQR) & DSKBLK); ++count)
        pass_frame();
    CUSTOM(DSKLEN) = 0;
    return count < TRANSFER_FRAMES;
}

/* The drive may hold another disk by now, which must not be harmed. */
static byte is_our_disk(void)
{
    const word *first = (const word *)track;
    const unsigned *data;

    if (!transfer(0, SECTOR_SIZE))
        return 0;
    data = (const unsigned *)(first + (*first == SYNC)) + HEADER_SIZE;
    return ((data[0] & DATA_BITS) << 1 | (data[DATA_SIZE] & DATA_BITS)) == SIGNATURE;
}

/* The motor's line is latched as the drive is selected. */
static void set_motor(byte line)
{
    CIA_B(PRB) = (IDLE & ~MOTOR) | line;
    CIA_B(PRB) = RUNNING | line;
}

byte save_progress(void)
{
    byte is_saved = 0;

    sector.saved.signature = SIGNATURE;
    sector.saved.progress = progress;
    CIA_B(PRB) = IDLE;
    CIA_B(DDRB) = IDLE;
    set_motor(0);
    reach_track();
    if (CIA_A(PRA) & WRITABLE && is_our_disk()) {
        encode_track();
        is_saved = transfer(WRITE, track_end - track);
        pass_frame();
    }
    CIA_B(PRB) = IDLE;
    set_motor(MOTOR);
    CIA_B(PRB) = IDLE;
    return is_saved;
}

/* gcc copies structures with this. */
void *memcpy(void *to, const void *from, unsigned size)
{
    while (size--)
        ((byte *)to)[size] = ((const byte *)from)[size];
    return to;
}
