/* Music on the SCC and effects on the PSG. With no SCC the PSG plays both, and an effect takes
 * the harp's channel. */
#include "msx.h"
#include "msx/waves.h"

#define SCC_BANK 0x3F
#define SCC_WAVES ((volatile byte *)0x9800)
#define SCC_PERIODS ((volatile unsigned *)0x9880)
#define SCC_VOLUMES ((volatile byte *)0x988A)
#define SCC_ENABLE MEMORY(0x988F)
#define WAVE_SIZE 32
#define CHORUS 3 /* a fourth channel doubles the lead, a little flat */

enum { PSG_PERIODS, PSG_NOISE = 6, PSG_MIXER, PSG_VOLUMES };
#define TONES_ONLY 0xB8
#define NOISE_ON_B 0xAA
#define HIGHEST_NOTE 95

/* The SCC's volume is linear and the PSG's logarithmic. */
static const byte psg_volumes[LOUDEST + 1] = {
    0, 4, 6, 7, 8, 9, 9, 10, 10, 10, 11, 11, 11, 12, 12, 12
};

static byte has_scc;

void set_psg(byte number, byte value)
{
    DISABLE();
    psg_address = number;
    psg_write = value;
    ENABLE();
}

static void set_tone(byte channel, byte note, byte volume)
{
    unsigned period = periods[note];

    set_psg(PSG_PERIODS + 2 * channel, period);
    set_psg(PSG_PERIODS + 2 * channel + 1, period >> 8);
    set_psg(PSG_VOLUMES + channel, volume);
}

/* Writing a period restarts the SCC's count, which is heard, so it is written only to change. */
static void set_scc(byte channel, unsigned period, byte volume)
{
    static unsigned playing[CHORUS + 1];

    if (period != playing[channel])
        SCC_PERIODS[channel] = playing[channel] = period;
    SCC_VOLUMES[channel] = volume;
}

void set_voice(byte voice, byte note, byte volume)
{
    if (has_scc) {
        set_scc(voice, periods[note] - 1, volume);
        if (voice == LEAD)
            set_scc(CHORUS, periods[note], volume >> 1);
    } else if (voice != HARP || beep_volume == 0) {
        set_tone(voice, note, psg_volumes[volume]);
    }
}

void on_frame(void)
{
    byte was_sounding = beep_volume;

    advance_beep();
    if (!beep_volume && !was_sounding)
        return;
    set_psg(PSG_MIXER, beep_volume & NOISY ? NOISE_ON_B : TONES_ONLY);
    set_psg(PSG_NOISE, (byte)(HIGHEST_NOTE - beep_note) / 3);
    set_tone(HARP, beep_note, beep_volume ? psg_volumes[beep_volume & LOUDEST] + 2 : 0);
}

/* Without the chip, its wave memory reads as ROM. */
static byte finds_scc(void)
{
    byte other;

    select_8000(SCC_BANK);
    other = ~SCC_WAVES[0];
    SCC_WAVES[0] = other;
    return SCC_WAVES[0] == other;
}

void start_audio(byte may_use_scc)
{
    byte place;

    set_psg(PSG_MIXER, TONES_ONLY);
    has_scc = may_use_scc && finds_scc();
    if (!has_scc)
        return;
    for (place = 0; place < (CHORUS + 1) * WAVE_SIZE; ++place)
        SCC_WAVES[place] = waves[place];
    SCC_ENABLE = (1 << (CHORUS + 1)) - 1;
}
