/* Screen 7. The tiles and the title lie in the hidden page, and the V9938 copies them. */
#include "msx.h"
#include "msx/layout.h"
#include "msx/palettes.h"

__sfr __at(0x98) vdp_data;
__sfr __at(0x99) vdp_control;
__sfr __at(0x9A) vdp_palette;

enum { MODE_0, MODE_1, NAME_TABLE, BACKDROP = 7, MODE_2, MODE_3, VRAM_PAGE = 14, PALETTE = 16 };
#define WRITE_REGISTER 0x80
#define WRITE_VRAM 0x40
#define GRAPHIC_6 0x0A
#define FRAME_INTERRUPT 0x20
#define DISPLAY_ON 0x40
#define FIRST_PAGE 0x1F
#define NO_SPRITES 0x0A
#define LINES_212 0x80
#define PAL 0x02
#define RG9SAV MEMORY(0xFFE8)
#define HMMV 0xC0
#define HMMM 0xD0

#define COLOURS 16
#define TILE_WIDTH 12
#define TILE_HEIGHT 11
#define SHEET_COLUMNS 32
#define LEFT_EDGE 16
#define TOP_EDGE 7
#define HIDDEN_PAGE 256
#define HIDDEN_VRAM_PAGE 4 /* of 16 KB */

/* R#32 to R#46 */
struct command {
    unsigned source_x, source_y, x, y, width, height;
    byte colour, argument, operation;
};

void send_bytes(const byte *from, unsigned pages);
void start_command(const struct command *command);

static const struct command clear = {0, 0, 0, 0, 512, 212, 0, 0, HMMV};
static const struct command title = {
    0, HIDDEN_PAGE + TITLE_LINE, LEFT_EDGE, TOP_EDGE,
    COLUMNS * TILE_WIDTH, TITLE_ROWS * TILE_HEIGHT, 0, 0, HMMM
};
static struct command copy = {0, 0, 0, 0, TILE_WIDTH, TILE_HEIGHT, 0, 0, HMMM};

static void write_control(byte first, byte second)
{
    DISABLE();
    vdp_control = first;
    vdp_control = second;
    ENABLE();
}

static void set_register(byte number, byte value)
{
    write_control(value, number | WRITE_REGISTER);
}

void draw_tile(byte column, byte row, byte tile)
{
    copy.source_x = (tile & (SHEET_COLUMNS - 1)) * TILE_WIDTH;
    copy.source_y = HIDDEN_PAGE + (byte)(tile >> 5) * TILE_HEIGHT;
    copy.x = LEFT_EDGE + column * TILE_WIDTH;
    copy.y = TOP_EDGE + row * TILE_HEIGHT;
    start_command(&copy);
}

void draw_title(void)
{
    start_command(&title);
}

void set_theme(byte theme)
{
    const byte *colours = palettes + theme * COLOURS * 2;
    byte left;

    set_register(PALETTE, 0);
    for (left = COLOURS * 2; left != 0; --left)
        vdp_palette = *colours++;
}

void start_video(void)
{
    byte pal = RG9SAV & PAL;
    byte bank;

    frame_time = pal ? SECOND / 50 : SECOND / 60;
    set_register(MODE_0, GRAPHIC_6);
    set_register(MODE_1, FRAME_INTERRUPT);
    set_register(NAME_TABLE, FIRST_PAGE);
    set_register(BACKDROP, 0);
    set_register(MODE_2, NO_SPRITES);
    set_register(MODE_3, LINES_212 | pal);
    set_theme(0);
    start_command(&clear);
    set_register(VRAM_PAGE, HIDDEN_VRAM_PAGE);
    write_control(0, WRITE_VRAM);
    for (bank = ART_BANK; bank != LEVEL_BANK; ++bank) {
        select_a000(bank);
        send_bytes(WINDOW, BANK_SIZE / 256);
    }
    set_register(MODE_1, FRAME_INTERRUPT | DISPLAY_ON);
}
