/* Super Hi-Res at 320 x 200. The art is PackBytes in resources, and the lines of text lie on bars
 * made of a palette for each scan line. */
#include "iigs.h"
#include "iigs/art.h"

#define VIDEO_BANK 0xE1
#define PIXELS 0x2000
#define LINE_CONTROLS 0x9D00
#define PALETTES 0x9E00
#define VIDEO_SIZE 0x8000
#define LINE_BYTES 160
#define LINES 200
#define COLOURS 16
#define SUPER_HIRES 0x80
#define LINEAR 0x40
#define BORDER_COLOUR 0x0F
#define CLOCK_ENABLE 0x20
#define LOCKED_AT_ADDRESS 0xC003

#define TILES 256
#define TILE_BYTES 4
#define TILE_HEIGHT 11
#define BAR_HEIGHT (TILE_HEIGHT + 1)
#define TOP (PIXELS + LINE_BYTES)

static const unsigned bar[BAR_HEIGHT] = {
    0xD73, 0xA41, 0x721, 0x611, 0x611, 0x511, 0x501, 0x401, 0x401, 0x301, 0x301, 0x200
};

static byte tiles[TILES * TILE_BYTES * TILE_HEIGHT];
static byte buffer[LINES];
static unsigned row_offsets[SCREEN_ROWS];
static struct far_pointer packed_title;
static unsigned packed_title_size;
static byte old_mode, old_border;

static void unpack(const struct far_pointer *from, unsigned size, byte bank, unsigned offset,
                   unsigned room)
{
    struct far_pointer to;

    to.offset = offset;
    to.bank = bank;
    push_long(from->bank, from->offset);
    push(size);
    push_pointer(&to);
    push_pointer(&room);
    call_tool(UnPackBytes, 1);
}

byte load_art(void)
{
    struct far_pointer packed;
    unsigned size = load_resource(PACKED_ART, TILES_ID, &packed);

    if (size == 0)
        return 0;
    unpack(&packed, size, program_bank, (unsigned)tiles, sizeof tiles);
    packed_title_size = load_resource(PACKED_ART, TITLE_ID, &packed_title);
    return packed_title_size != 0;
}

static void put_video(unsigned offset, const void *source, unsigned size)
{
    video_offset = offset;
    video_source = source;
    copy_to_video(size / 2);
}

static void clear_buffer(void)
{
    byte line;

    for (line = 0; line < LINES; ++line)
        buffer[line] = 0;
}

void draw_tile(byte column, byte row, byte tile)
{
    video_offset = row_offsets[row] + column * TILE_BYTES;
    video_source = tiles + tile * (TILE_BYTES * TILE_HEIGHT);
    copy_tile();
}

void draw_title(void)
{
    clear_buffer();
    put_video(LINE_CONTROLS, buffer, LINES);
    unpack(&packed_title, packed_title_size, VIDEO_BANK, TOP,
           TITLE_ROWS * TILE_HEIGHT * LINE_BYTES);
}

void set_theme(byte theme)
{
    const unsigned *colours = palettes + theme * COLOURS;
    unsigned offset = PALETTES;
    byte line;

    clear_buffer();
    put_video(offset, colours, 2 * COLOURS);
    for (line = 0; line < BAR_HEIGHT; ++line) {
        offset += 2 * COLOURS;
        put_video(offset, colours, 2 * COLOURS);
        put_video(offset, bar + line, 2);
        buffer[line] = buffer[LINES - 1 - line] = line + 1;
    }
    put_video(LINE_CONTROLS, buffer, LINES);
}

void start_video(void)
{
    unsigned offset;
    byte row;

    push_long(0, VIDEO_SIZE);
    push(user_id);
    push(LOCKED_AT_ADDRESS);
    push_long(VIDEO_BANK, PIXELS);
    call_tool(NewHandle, 2);
    old_mode = io_read(NEWVIDEO);
    old_border = io_read(CLOCKCTL) & (BORDER_COLOUR | CLOCK_ENABLE);
    io_write(NEWVIDEO, old_mode & ~SUPER_HIRES | LINEAR);
    for (offset = PIXELS; offset != PIXELS + VIDEO_SIZE; offset += 128)
        put_video(offset, buffer, 128);
    for (row = 0; row < SCREEN_ROWS; ++row)
        row_offsets[row] = TOP + row * (TILE_HEIGHT * LINE_BYTES);
    io_write(CLOCKCTL, old_border & ~BORDER_COLOUR);
    io_write(NEWVIDEO, old_mode | SUPER_HIRES | LINEAR);
}

void stop_video(void)
{
    io_write(NEWVIDEO, old_mode);
    io_write(CLOCKCTL, old_border);
}
