/* The DOC. Each voice and the effects have a pair of oscillators, one for each side. The waves and
 * the effects are sound resources, copied to sound RAM. */
#include "iigs.h"
#include "iigs/doc.h"

enum {
    FREQUENCY_LOW = 0x00, FREQUENCY_HIGH = 0x20, VOLUME = 0x40, WAVE_POINTER = 0x80,
    CONTROL = 0xA0, WAVE_SIZE = 0xC0
};
enum { FREE_RUN = 0x00, HALT = 0x01, ONE_SHOT = 0x02, LEFT_SIDE = 0x10 };

#define SOUND_SAMPLE 0x8024
#define SAMPLE_HEADER 10
#define SYSTEM_VOLUME 15
#define EFFECTS VOICES
#define EFFECT_VOLUME 0xFF
#define VOLUME_STEP 12

static byte playing[VOICES], loudness[VOICES];

static void set_register(byte number, byte value)
{
    io_write(SOUNDADRL, number);
    io_write(SOUNDDATA, value);
}

static void set_pair(byte first_register, byte voice, byte value)
{
    byte number = first_register + 2 * voice;

    set_register(number, value);
    set_register(number + 1, first_register == CONTROL ? value | LEFT_SIDE : value);
}

static void set_frequency(byte voice, unsigned frequency)
{
    set_pair(FREQUENCY_LOW, voice, frequency);
    set_pair(FREQUENCY_HIGH, voice, frequency >> 8);
}

/* A resolution equal to the size keeps the pitch the same for a table of any size. */
static void start_sound(byte voice, byte sound, byte mode)
{
    set_pair(CONTROL, voice, ONE_SHOT | HALT);
    set_pair(WAVE_POINTER, voice, sound_pages[sound]);
    set_pair(WAVE_SIZE, voice, sound_sizes[sound] << 3 | sound_sizes[sound]);
    set_pair(CONTROL, voice, mode);
}

void set_voice(byte voice, byte note, byte volume)
{
    if (note != playing[voice])
        set_frequency(voice, frequencies[note]);
    if (volume != loudness[voice])
        set_pair(VOLUME, voice, volume * VOLUME_STEP);
    playing[voice] = note;
    loudness[voice] = volume;
}

void play_effect(byte event)
{
    start_sound(EFFECTS, VOICES + event, ONE_SHOT);
}

/* The DOC needs nothing between notes. */
void on_frame(void)
{
}

static byte load_sound(byte sound)
{
    struct far_pointer data;
    unsigned size = load_resource(SOUND_SAMPLE, sound + 1, &data);

    if (size <= SAMPLE_HEADER)
        return 0;
    push_long(data.bank, data.offset + SAMPLE_HEADER); /* none crosses a bank */
    push(sound_pages[sound] << 8);
    push(size - SAMPLE_HEADER);
    return call_tool(WriteRamBlock, 0) == 0;
}

byte start_audio(void)
{
    byte number;

    for (number = 0; number < VOICES + EVENTS; ++number)
        if (!load_sound(number))
            return 0;
    push(SYSTEM_VOLUME);
    call_tool(GetSoundVolume, 1);
    io_write(SOUNDCTL, results[0] >> 4 & 0x0F); /* and from now on, registers one at a time */
    for (number = 0; number < VOICES; ++number) {
        set_pair(VOLUME, number, 0);
        start_sound(number, number, FREE_RUN);
    }
    set_frequency(EFFECTS, EFFECT_FREQUENCY);
    set_pair(VOLUME, EFFECTS, EFFECT_VOLUME);
    return 1;
}
