/* Wanderer on the IIGS: the tools, resources, time and levels. */
#include "iigs.h"
#include "levels.h"
#include "tiles.h"

#define FIRST_FILE 1
#define READ_ONLY 1
#define ENABLE_VBL 2
#define KEY_WAITING 0x80

byte frame_time = SECOND / 60;
byte level_count = LEVELS;
unsigned user_id;

void push(unsigned word)
{
    arguments[argument_size / 2] = word;
    argument_size += 2;
}

void push_long(unsigned high, unsigned low)
{
    push(high);
    push(low);
}

void push_pointer(const void *pointer)
{
    push_long(program_bank, (unsigned)pointer);
}

/* Returns its size, or 0. All are locked, so the address holds. */
unsigned load_resource(unsigned type, byte id, struct far_pointer *data)
{
    unsigned handle_bank, handle;

    push(type);
    push_long(0, id);
    if (call_tool(LoadResource, 2))
        return 0;
    handle = results[0];
    handle_bank = results[1];
    push_long(handle_bank, handle);
    push_pointer(data);
    push_long(0, sizeof *data);
    call_tool(BlockMove, 0);
    push_long(handle_bank, handle);
    call_tool(GetHandleSize, 2);
    return results[0];
}

static byte open_resources(void)
{
    push(user_id);
    call_tool(ResourceStartUp, 0);
    push(user_id);
    push(FIRST_FILE);
    call_tool(LGetPathname2, 2);
    push(READ_ONLY);
    push_long(0, 0);
    push_long(results[1], results[0]);
    return call_tool(OpenResourceFile, 1) == 0;
}

byte frame_count(void)
{
    return frames;
}

const char *level_text(byte level)
{
    return (const char *)levels + level_starts[level];
}

/* Any cave can be chosen on the title screen, so the game writes nothing. */
byte save_progress(void)
{
    return 1;
}

static void run(void)
{
    push_pointer(heartbeat);
    call_tool(SetHeartBeat, 0);
    push(ENABLE_VBL);
    call_tool(IntSource, 0);
    start_controls();
    start_video();
    play();
    stop_video();
    push_pointer(heartbeat);
    call_tool(DelHeartBeat, 0);
}

static void complain(void)
{
    push_pointer("Wanderer can't read its resource fork. Copy it again, and keep both forks.\r\n");
    call_tool(WriteCString, 0);
    while (!(io_read(KBD) & KEY_WAITING))
        ;
    io_read(KBDSTRB);
}

void main(void)
{
    call_tool(TLStartUp, 0);
    call_tool(MMStartUp, 1);
    user_id = results[0];
    call_tool(MTStartUp, 0);
    push(direct_page + 0x100); /* the next page of the 4 KB that GS/OS gives */
    call_tool(SoundStartUp, 0);
    if (open_resources() && load_art() && start_audio())
        run();
    else
        complain();
    call_tool(SoundShutDown, 0);
    call_tool(ResourceShutDown, 0);
    call_tool(MTShutDown, 0);
    push(user_id);
    call_tool(MMShutDown, 0);
    call_tool(TLShutDown, 0);
}
