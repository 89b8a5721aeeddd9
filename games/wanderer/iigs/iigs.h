/* The IIGS's tool calls and switches, and what the files of its layer share. */
#include "machine.h"

enum {
    TLStartUp = 0x0201, TLShutDown = 0x0301,
    MMStartUp = 0x0202, MMShutDown = 0x0302, NewHandle = 0x0902, GetHandleSize = 0x1802,
    BlockMove = 0x2B02,
    MTStartUp = 0x0203, MTShutDown = 0x0303, SetHeartBeat = 0x1203, DelHeartBeat = 0x1303,
    IntSource = 0x2303, UnPackBytes = 0x2703,
    SoundStartUp = 0x0208, SoundShutDown = 0x0308, WriteRamBlock = 0x0908,
    GetSoundVolume = 0x0C08,
    WriteCString = 0x200C, LGetPathname2 = 0x2211,
    ResourceStartUp = 0x021E, ResourceShutDown = 0x031E, OpenResourceFile = 0x0A1E,
    LoadResource = 0x0E1E
};

/* In page $C0 */
enum {
    KBD = 0x00, KBDSTRB = 0x10, KEYMODREG = 0x25, NEWVIDEO = 0x29, CLOCKCTL = 0x34,
    SOUNDCTL = 0x3C, SOUNDDATA = 0x3D, SOUNDADRL = 0x3E, BUTN0 = 0x61, BUTN1 = 0x62
};

/* A long address, in the order of memory. */
struct far_pointer {
    unsigned offset, bank;
};

/* start.s */
extern byte program_bank, frames, heartbeat[];
extern unsigned direct_page;
extern unsigned arguments[], argument_size, results[];
extern unsigned stick_counts[2];
extern unsigned video_offset;
extern const void *video_source;
unsigned call_tool(unsigned number, byte result_words);
byte io_read(byte name);
void io_write(byte name, byte value);
void time_stick(unsigned limit);
void copy_to_video(unsigned words);
void copy_tile(void);

/* main.c */
extern unsigned user_id;
void push(unsigned word);
void push_long(unsigned high, unsigned low);
void push_pointer(const void *pointer);
unsigned load_resource(unsigned type, byte id, struct far_pointer *data);

byte load_art(void);
void start_video(void);
void stop_video(void);
byte start_audio(void);
void start_controls(void);
