import pytest

from tests.machines.amiga.firmware.bench import LEFT, TOP, longs, words

MOUSEBUTTONS, GADGETUP, MENUPICK, CLOSEWINDOW, RAWKEY = 8, 0x40, 0x100, 0x200, 0x400
REQCLEAR, VANILLAKEY = 0x1000, 0x200000
CLOSE_AND_ACTIVATE = 0x1008
BOOLEAN, PROPORTIONAL, STRING = 1, 3, 4


class Desk:
    """A window at (20, 30) on a low-resolution screen."""

    def __init__(self, bench):
        self.bench, self.intuition = bench, bench.library("intuition")
        self.screen = self.intuition.OpenScreen(words(0, 0, 320, 200, 2, 1, 0, 15) + bytes(16))
        kinds = MOUSEBUTTONS | GADGETUP | MENUPICK | CLOSEWINDOW | RAWKEY | VANILLAKEY | REQCLEAR
        wanted = words(20, 30, 200, 120, 1) + longs(
            kinds, CLOSE_AND_ACTIVATE, 0, 0, 0, self.screen, 0
        )
        self.window = self.intuition.OpenWindow(wanted + words(0, 0, 0, 0, 15))

    def messages(self):
        """Each one's class, code and item."""
        bench, found = self.bench, []
        while message := bench.exec.GetMsg(bench.long(self.window + 86)):
            found.append(
                (bench.long(message + 20), bench.word(message + 24), bench.long(message + 28))
            )
            bench.exec.ReplyMsg(message)
        return found

    def point(self, x, y):
        self.bench.machine.point(LEFT + 2 * x, TOP + 2 * y)
        self.bench.wait(1)

    def click(self, x, y):
        self.bench.machine.click(LEFT + 2 * x, TOP + 2 * y)
        self.bench.wait(1.5)

    def gadget(self, kind, special=0, activation=1):
        fields = words(40, 40, 100, 10, 0, activation, kind) + longs(0, 0, 0, 0, special)
        return self.bench.put(bytes(4) + fields + bytes(6))

    def add(self, gadget):
        self.intuition.AddGadget(self.window, gadget, 0)
        self.intuition.RefreshGadgets(gadget, self.window, 0)
        return gadget


@pytest.fixture
def desk(bench):
    return Desk(bench)


def test_keys_and_clicks_become_messages(bench, desk):
    bench.machine.type("Q")
    bench.wait(0.3)
    assert (VANILLAKEY, ord("Q")) in [message[:2] for message in desk.messages()]
    bench.machine.press("f1")
    bench.wait(0.3)
    assert [message[:2] for message in desk.messages()] == [(RAWKEY, 0x50), (RAWKEY, 0xD0)]
    desk.click(120, 130)
    assert [message[:2] for message in desk.messages()] == [
        (MOUSEBUTTONS, 0x68),
        (MOUSEBUTTONS, 0xE8),
    ]
    assert bench.read(desk.window + 12, 4) == words(100, 100)
    desk.click(28, 34)
    assert [message[0] for message in desk.messages()] == [CLOSEWINDOW]


def test_a_slider_and_a_text_field(bench, desk):
    info = bench.put(words(3, 0, 0, 0x1000, 0) + bytes(12))
    slider = desk.add(desk.gadget(PROPORTIONAL, info))
    desk.click(110, 75)
    assert desk.messages() == [(GADGETUP, 0, slider)]
    assert bench.word(info + 2) == pytest.approx(0x8000, abs=0x800)
    desk.intuition.RemoveGadget(desk.window, slider)
    buffer = bench.put(8)
    field = desk.add(desk.gadget(STRING, bench.put(longs(buffer, 0) + words(0, 5) + bytes(24))))
    desk.click(110, 75)
    bench.machine.type("namx\be and more\n")
    bench.wait(2)
    assert bench.string(buffer) == "name"
    assert (GADGETUP, 0, field) in desk.messages()


def test_a_menu_item_is_picked_and_the_screen_comes_back(bench, desk):
    label = bench.put(bytes(12) + longs(bench.put(b"Item\0"), 0))
    items = [0]
    for top in (10, 0):
        fields = words(0, top, 80, 10, 0x52) + longs(0, label, 0) + bytes(8)
        items.append(bench.put(longs(items[-1]) + fields))
    menu = bench.put(
        bytes(4) + words(0, 0, 60, 10, 1) + longs(bench.put(b"Game\0"), items[-1], 0, 0)
    )
    desk.intuition.SetMenuStrip(desk.window, menu)
    desk.point(20, 4)
    before = bench.machine.screen[TOP + 40 :, LEFT + 80 :].copy()
    bench.machine.hold("mouse.right")
    bench.wait()
    desk.point(20, 26)
    bench.machine.release("mouse.right")
    bench.wait(0.3)
    [(kind, number, _)] = desk.messages()
    assert (kind, number) == (MENUPICK, 0xF820)
    assert desk.intuition.ItemAddress(menu, number) == items[1]
    assert (bench.machine.screen[TOP + 40 :, LEFT + 80 :] == before).all()


def test_a_programs_requester_ends_with_its_gadget(bench, desk):
    button = desk.gadget(BOOLEAN, activation=5)
    requester = bench.put(
        bytes(4) + words(10, 20, 160, 70, 0, 0) + longs(button, 0, 0) + b"\0\0\3" + bytes(81)
    )
    desk.intuition.Request(requester, desk.window)
    bench.wait()
    assert bench.colour(40, 60) == 0xE93
    desk.click(100, 95)
    assert [message[0] for message in desk.messages()] == [GADGETUP, REQCLEAR]
    assert bench.colour(40, 60) == 0x358


def test_a_state_resumes_inside_a_system_requester(bench, desk):
    easy = longs(20, 0, 0, bench.put(b"Level %ld?\0"), bench.put(b"Yes|Maybe|No\0"))
    desk.intuition.begin("EasyRequestArgs", desk.window, easy, 0, longs(7))
    bench.wait(0.5)
    bench.resume_elsewhere()
    assert bench.machine.text == "Level 7?\nYes\nMaybe\nNo"
    desk.click(165, 86)
    assert bench.finish() == 2


def test_closing_gives_all_memory_back_and_shows_the_screen_behind(bench):
    intuition = bench.library("intuition")
    before = bench.exec.AvailMem(4)  # the bench's own data is in chip memory
    desk = Desk(bench)
    bench.machine.type("x")
    bench.wait(0.3)
    bench.library("graphics").SetRGB4(desk.screen + 44, 0, 15, 0, 0)
    intuition.MoveScreen(desk.screen, 0, 100)
    bench.wait()
    assert (bench.colour(300, 90), bench.colour(300, 120)) == (0x358, 0xF00)
    intuition.CloseWindow(desk.window)
    intuition.CloseScreen(desk.screen)
    bench.wait()
    assert bench.colour(300, 120) == 0x358
    assert bench.exec.AvailMem(4) == before
