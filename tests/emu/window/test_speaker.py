import numpy as np
import pytest

from emu.window import speaker


@pytest.mark.parametrize("device_rate", [47_000, 48_000, 48_500])
def test_the_pace_follows_the_devices_clock(monkeypatch, device_rate):
    """Five simulated minutes at 50 frames a second."""
    monkeypatch.setattr(speaker.Speaker, "_open_portaudio", lambda self: True)
    output = speaker.Speaker(pytest.fail)
    output._stream, frame, owed, queued = object(), np.zeros((960, 2), np.int16), 0.0, []
    for _ in range(300 * 50):
        output.play(frame)
        queued.append(output.excess + speaker.TARGET_SECONDS)
        owed += (0.02 + output.delay()) * device_rate
        while owed >= speaker.DEVICE_BLOCK:
            output._take(speaker.DEVICE_BLOCK)
            owed -= speaker.DEVICE_BLOCK
    assert output.underruns == 0
    assert max(queued) < 0.06
    assert np.mean(queued[-1000:]) == pytest.approx(speaker.TARGET_SECONDS, abs=0.001)


def test_without_a_sound_card_there_is_one_notice_and_no_noise(monkeypatch, capfd, tmp_path):
    (tmp_path / "alsa.conf").touch()
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(tmp_path / "alsa.conf"))
    monkeypatch.setenv("SDL_AUDIODRIVER", "alsa")
    monkeypatch.setattr(speaker.Speaker, "_open_portaudio", lambda self: False)
    notices = []
    speaker.Speaker(notices.append).close()
    assert notices == ["there is no sound device; playing in silence"]
    assert capfd.readouterr().err == ""


def test_the_mixer_is_used_without_portaudio(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr(speaker.Speaker, "_open_portaudio", lambda self: False)
    monkeypatch.setattr("sys.setswitchinterval", lambda seconds: None)
    output = speaker.Speaker(pytest.fail)
    output.close()
    speaker.pygame.mixer.quit()
    assert output.target == speaker.MIXER_TARGET_SECONDS
