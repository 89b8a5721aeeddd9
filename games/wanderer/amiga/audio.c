/* Paula: three channels loop a wave each for the music, and the fourth plays sampled effects. */
#include "amiga.h"
#include "amiga/waves.h"

#define CHANNEL(name, channel) ((name) + 16 * (channel))
#define EFFECTS 3
#define EFFECTS_DMA (1 << EFFECTS)
#define MUSIC_DMA (EFFECTS_DMA - 1)
#define LINES_PER_WORD 5
#define FULL_VOLUME 64
#define NO_MODULATION 0x00FF

extern const byte samples[];

static const word silence;
static byte wanted = EVENTS;

void set_voice(byte voice, byte note, byte volume)
{
    CUSTOM(CHANNEL(AUD0PER, voice)) = voice == BASS ? periods[note] / 2 : periods[note];
    CUSTOM(CHANNEL(AUD0VOL, voice)) = voice == HARP ? 3 * volume : 2 * volume;
}

static void set_sample(byte channel, const void *start, unsigned size)
{
    POINTER(CHANNEL(AUD0LC, channel)) = start;
    CUSTOM(CHANNEL(AUD0LEN, channel)) = size / 2;
}

void play_effect(byte event)
{
    CUSTOM(DMACON) = EFFECTS_DMA;
    wanted = event;
}

/* A channel stops only at the end of a word, and takes its next sample only once it has started. */
void on_frame(void)
{
    if (wanted == EVENTS)
        return;
    await_lines(LINES_PER_WORD);
    set_sample(EFFECTS, samples + sample_starts[wanted],
               sample_starts[wanted + 1] - sample_starts[wanted]);
    CUSTOM(DMACON) = SET | EFFECTS_DMA;
    await_lines(LINES_PER_WORD);
    set_sample(EFFECTS, &silence, sizeof silence);
    wanted = EVENTS;
}

void start_audio(void)
{
    byte voice;

    CUSTOM(ADKCON) = NO_MODULATION;
    for (voice = 0; voice < VOICES; ++voice) {
        set_sample(voice, waves + voice * WAVE_SIZE, voice == BASS ? 2 * WAVE_SIZE : WAVE_SIZE);
        set_voice(voice, 0, 0);
    }
    CUSTOM(CHANNEL(AUD0PER, EFFECTS)) = SAMPLE_PERIOD;
    CUSTOM(CHANNEL(AUD0VOL, EFFECTS)) = FULL_VOLUME;
    CUSTOM(DMACON) = SET | MUSIC_DMA;
}
