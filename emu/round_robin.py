"""A shared disk for programs that take turns to write one record, starting with the first machine.

Such a program polls the record until a round is complete. If the first machine starts the next
round between two of another's polls, that one takes the new round's data for the old one's, and
the two go their own ways. Here it is shown the round that it missed, once.
"""

from machines.core.media import BLOCK, Disk

FIRST = 0


class RoundRobinDisk(Disk):
    def __init__(self, disk: Disk) -> None:
        super().__init__(disk.name, disk.original, disk.key, disk.host_path, disk.wrap)
        self.changes, self.first_changes = disk.changes, disk.first_changes
        self.player: int | None = None  # whose machine is running
        self._writers: dict[int, set[int]] = {}  # by block
        self._up_to_date: dict[int, set[int]] = {}
        self._missed: dict[tuple[int, int], bytes] = {}  # by player and block

    def read(self, offset: int, length: int) -> bytes:
        block, within = divmod(offset, BLOCK)
        if self.player is None or within + length > BLOCK:
            return super().read(offset, length)
        if missed := self._missed.pop((self.player, block), None):
            return missed[within : within + length]
        self._up_to_date.setdefault(block, set()).add(self.player)
        return super().read(offset, length)

    def write(self, offset: int, data: bytes) -> None:
        player, self.player = self.player, None
        if player is not None:
            block = offset // BLOCK
            writers = self._writers.setdefault(block, set())
            if player == FIRST:
                for other in writers - self._up_to_date.get(block, set()):
                    self._missed[other, block] = self.read(block * BLOCK, BLOCK)
            self._missed.pop((player, block), None)
            writers.add(player)
            self._up_to_date[block] = {player}
        super().write(offset, data)
        self.player = player
