/* The levels: files SCREEN.1 to SCREEN.99 beside the program if there are any, or else our own. */
#include "pc.h"
#include "levels.h"
#include "tiles.h"

#define DOS_SET_TRANSFER_AREA 0x1A00
#define DOS_VERSION 0x3000
#define DOS_OPEN 0x3D00
#define DOS_CLOSE 0x3E00
#define DOS_READ 0x3F00
#define DOS_FIND_FIRST 0x4E00
#define DOS_FIND_NEXT 0x4F00
#define FOUND_SIZE 43
#define FOUND_NAME 30
#define ENVIRONMENT 0x2C
#define LONGEST_PATH 128
#define LONGEST_FILE 4096

static const char stem[] = "SCREEN.";
#define STEM_LENGTH (sizeof stem - 1)
#define EXTENSION_SIZE 4

byte level_count;
static char path[LONGEST_PATH + STEM_LENGTH + EXTENSION_SIZE];
static char *extension;
static char extensions[MOST_LEVELS + 1][EXTENSION_SIZE]; /* by number, and then by level */
static char text[LONGEST_FILE + 1];

static char *copy(char *to, const char *from)
{
    while ((*to = *from++) != '\0')
        ++to;
    return to;
}

/* Since DOS 3 the program's path follows its environment and a count. */
static char *put_folder(void)
{
    unsigned segment = peek(program_prefix, ENVIRONMENT);
    unsigned offset = 0;
    char *place = path;
    char *end = path;

    if ((dos(DOS_VERSION, 0, 0, path) & 0xFF) < 3)
        return path;
    while (peek(segment, offset) != 0)
        ++offset;
    for (offset += 4; place != path + LONGEST_PATH; ++offset) {
        *place = peek(segment, offset);
        if (*place == '\0')
            break;
        if (*place++ == '\\')
            end = place;
    }
    return end;
}

/* 0 if it isn't one. */
static unsigned number_in(const char *digit)
{
    unsigned number = 0;

    for (; *digit >= '0' && *digit <= '9'; ++digit)
        number = number * 10 + *digit - '0';
    return *digit || number > MOST_LEVELS ? 0 : number;
}

void find_levels(void)
{
    static char found[FOUND_SIZE];
    const char *found_extension = found + FOUND_NAME + STEM_LENGTH;
    unsigned call = DOS_FIND_FIRST;
    unsigned number;

    extension = copy(put_folder(), stem);
    copy(extension, "*");
    dos(DOS_SET_TRANSFER_AREA, 0, 0, found);
    for (; dos(call, 0, 0, path) != -1; call = DOS_FIND_NEXT)
        if (found_extension[-1] == '.' && (number = number_in(found_extension)) != 0)
            copy(extensions[number], found_extension);
    for (number = 1; number <= MOST_LEVELS; ++number)
        if (extensions[number][0])
            copy(extensions[level_count++], extensions[number]);
    if (level_count == 0)
        level_count = LEVELS;
}

/* A file that can't be read is an empty cave, which the game offers to skip. */
const char *level_text(byte level)
{
    int handle, length = 0;

    if (extensions[0][0] == '\0')
        return (const char *)levels + level_starts[level];
    copy(extension, extensions[level]);
    handle = dos(DOS_OPEN, 0, 0, path);
    if (handle != -1) {
        length = dos(DOS_READ, handle, LONGEST_FILE, text);
        dos(DOS_CLOSE, handle, 0, path);
    }
    text[length < 0 ? 0 : length] = '\0';
    return text;
}

/* Any cave can be chosen on the title screen, so the game writes nothing. */
byte save_progress(void)
{
    return 1;
}
