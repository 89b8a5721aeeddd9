/* The title screen, and the way from one cave to the next. */
#include "game.h"
#include "tiles.h"

#define BEAT (SECOND * 2 / 25) /* 80 ms */
#define SOLUTION_PACE (SECOND / 8)
#define VICTORY_TIME (SECOND * 3)
#define HINT_TURNS 30
#define LEVELS_PER_THEME 5
#define MOST_POINTS 65535U

/* The header's columns */
#define NAME_AT 3
#define NAME_WIDTH 17
#define GEMS_AT 21
#define MOVES_AT 27
#define SCORE_AT 35

/* The title screen's rows */
#define CHOICE_ROW (TITLE_ROWS + 1)
#define KEYS_ROW (TITLE_ROWS + 4)

/* The lines of a level file, from 0 */
enum { NAME_LINE = ROWS, LIMIT_LINE, HINT_LINE, SOLUTION_LINE };

static const char solution_letters[] = "URDL.";
static const char keys_line[] = "U undo   R restart   F8 skip   Esc menu";

struct progress progress;
static const char *text, *name, *hint;
static const char *footer;
static unsigned earlier_score;
static byte turns;

void on_event(byte event)
{
    sound_effect(event);
}

void on_beat(void)
{
    rest(BEAT);
}

static const char *line_of(byte number)
{
    const char *line = text;

    for (; number != 0; --number) {
        line = next_line(line);
        poll();
    }
    return line;
}

static void report_text(const char *words)
{
    for (; *words; ++words)
        report(*words);
}

static void report_cave(const char *outcome, unsigned score)
{
    report_text("cave ");
    report_text(digits(progress.level + 1, 2, '0'));
    report_text(outcome);
    report_text(digits(score, 5, '0'));
    report('\n');
}

static unsigned sum(unsigned score, unsigned more)
{
    return more > MOST_POINTS - score ? MOST_POINTS : score + more;
}

/* The score is the sum of each cave's best, so playing one again can only raise it. */
static unsigned score_without(byte left_out)
{
    unsigned score = 0;
    byte level;

    for (level = 0; level < level_count; ++level)
        if (level != left_out)
            score = sum(score, progress.best[level]);
    return score;
}

static void choose_level(byte level)
{
    progress.level = level;
    text = level_text(level);
    name = line_of(NAME_LINE);
    hint = next_line(next_line(name));
    if (*hint <= ' ')
        hint = name;
}

static byte following_level(void)
{
    return progress.level + 1 == level_count ? 0 : progress.level + 1;
}

static void tell(const char *words, byte ink)
{
    if (words != footer)
        put_centred(FOOTER, words, ink);
    footer = words;
}

static const char *epitaph(void)
{
    switch (cave.fate) {
    case CRUSHED:
        return "Crushed!   U undo   R restart";
    case SHOT:
        return "Shot!   U undo   R restart";
    case BLOWN_UP:
        return "Blown up!   U undo   R restart";
    case EATEN:
        return "Eaten!   U undo   R restart";
    case STUNG:
        return "Stung!   U undo   R restart";
    }
    return "Out of moves!   U undo   R restart";
}

static void show_counts(void)
{
    put_text(GEMS_AT + 1, HEADER, 3, digits(cave.treasures, 3, ' '), WHITE);
    if (cave.moves || cave.fate == OUT_OF_MOVES)
        put_text(MOVES_AT + 1, HEADER, 5, digits(cave.moves, 5, ' '), WHITE);
    put_text(SCORE_AT, HEADER, 5, digits(sum(earlier_score, cave.score), 5, '0'), GOLD);
    on_change(cave.hero);
}

static void show_advice(void)
{
    if (cave.fate != PLAYING)
        tell(epitaph(), GOLD);
    else if (cave.treasures == 0)
        tell("The door is open!", GOLD);
    else
        tell(turns < HINT_TURNS ? hint : keys_line, WHITE);
}

/* Returns whether the cave can be played. */
static byte enter_cave(void)
{
    byte has_start = load_cave(text) != 0;

    facing = RIGHT;
    turns = 0;
    footer = 0;
    earlier_score = score_without(progress.level);
    set_theme(progress.level / LEVELS_PER_THEME % THEMES);
    put_text(0, HEADER, NAME_AT, digits(progress.level + 1, 2, '0'), GOLD);
    put_text(NAME_AT, HEADER, NAME_WIDTH, name, WHITE);
    put_text(NAME_AT + NAME_WIDTH, HEADER, COLUMNS - NAME_AT - NAME_WIDTH, "", WHITE);
    put_tile(GEMS_AT, HEADER, TILE_GEM);
    if (cave.moves)
        put_tile(MOVES_AT, HEADER, TILE_CLOCK);
    show_cave();
    if (has_start) {
        show_counts();
        show_advice();
    } else {
        tell("This cave has no @ to start at. F8 skips", GOLD);
    }
    report_cave(" entered with ", earlier_score);
    return has_start;
}

static void step(byte direction)
{
    if (direction == LEFT || direction == RIGHT)
        facing = direction;
    take_turn(direction);
    if (turns < HINT_TURNS)
        ++turns;
    show_counts();
}

static byte direction_of(char letter)
{
    byte direction = UP;

    while (direction <= STAY && solution_letters[direction] != letter)
        ++direction;
    return direction;
}

/* It earns nothing, and leaves the cave as new. */
static void show_solution(void)
{
    const char *move = line_of(SOLUTION_LINE);

    if (direction_of(*move) > STAY) {
        tell("This cave has no recorded solution.", GOLD);
        return;
    }
    enter_cave();
    tell("Watch closely. Space stops.", GOLD);
    while (cave.fate == PLAYING && direction_of(*move) <= STAY && !rest(SOLUTION_PACE))
        step(direction_of(*move++));
    if (cave.fate == WON) {
        report_cave(" shown for ", cave.score);
        rest(SECOND);
    }
    drop_commands();
    enter_cave();
}

/* Returns SKIP or ESCAPE, or NO_COMMAND for a win. */
static byte play_cave(void)
{
    byte has_start = enter_cave();
    byte command;

    while (cave.fate != WON) {
        command = next_command();
        if (command == SKIP || command == ESCAPE)
            return command;
        if (command == NO_COMMAND || !has_start) {
            animate();
        } else if (command == SOLVE) {
            show_solution();
        } else if (command == RESTART) {
            enter_cave();
        } else if (command == UNDO) {
            sound_effect(undo_turn() ? STEPPED : BUMPED);
            show_counts();
            show_advice();
        } else if (cave.fate == PLAYING) {
            step(command);
            if (cave.fate != WON)
                show_advice();
        }
    }
    return NO_COMMAND;
}

static void celebrate(void)
{
    byte level = progress.level;

    if (cave.score > progress.best[level])
        progress.best[level] = cave.score;
    tell("Well done!", GOLD);
    report_cave(" won for ", cave.score);
    progress.level = following_level();
    if (!save_progress())
        tell("Well done! But the disk won't save it.", GOLD);
    drop_commands();
    rest(VICTORY_TIME);
    drop_commands();
}

/* Returns whether that was the end of the last cave. */
static byte play_caves(void)
{
    byte command;

    start_tune(CAVE_TUNE);
    while ((command = play_cave()) != ESCAPE) {
        if (command == SKIP) {
            choose_level(following_level());
            continue;
        }
        celebrate();
        choose_level(progress.level);
        if (progress.level == 0)
            return 1;
    }
    return 0;
}

static void show_choice(void)
{
    put_tile(5, CHOICE_ROW, TILE_LEFT_ARROW);
    put_text(7, CHOICE_ROW, 5, "Cave", GOLD);
    put_text(12, CHOICE_ROW, 2, digits(progress.level + 1, 2, '0'), GOLD);
    put_text(15, CHOICE_ROW, NAME_WIDTH, name, WHITE);
    put_tile(32, CHOICE_ROW, progress.best[progress.level] ? TILE_GEM : TILE_BLANK);
    put_tile(34, CHOICE_ROW, TILE_RIGHT_ARROW);
}

static void show_menu(byte is_home)
{
    unsigned score = score_without(MOST_LEVELS);

    start_tune(TITLE_TUNE);
    show_title();
    put_centred(TITLE_ROWS, is_home ? "You have found the way home!" : "", GOLD);
    show_choice();
    if (score) {
        put_text(7, CHOICE_ROW + 1, 15, "Space plays", GOLD);
        put_text(22, CHOICE_ROW + 1, 6, "Score", GOLD);
        put_text(28, CHOICE_ROW + 1, 5, digits(score, 5, '0'), WHITE);
    } else {
        put_centred(CHOICE_ROW + 1, "Press Space or fire to play", GOLD);
    }
    put_centred(KEYS_ROW, "Arrows move  Space wait  U undo  M music", WHITE);
    put_centred(KEYS_ROW + 1, "R restart  F8 skip  S show solution", WHITE);
    put_centred(FOOTER, "After the game by Steven Shipway", GOLD);
    report_cave(" offered with ", score);
}

void play(void)
{
    byte command;

    start_tune(TITLE_TUNE);
    choose_level(progress.level);
    show_menu(0);
    while ((command = next_command()) != ESCAPE) {
        if (command == STAY) {
            drop_commands();
            show_menu(play_caves());
        } else if (command == LEFT || command == RIGHT || command == SKIP) {
            if (command == LEFT)
                choose_level((progress.level ? progress.level : level_count) - 1);
            else
                choose_level(following_level());
            sound_effect(DUG);
            show_choice();
        }
    }
}
