import itertools

from machines.core.lines import along, run_in_row


def bresenham(major, minor):
    """As in his paper of 1965: the minor coordinate at each step."""
    position, error = 0, 2 * minor - major
    for _ in range(major + 1):
        yield position
        if error >= 0:
            position, error = position + 1, error - 2 * major
        error += 2 * minor


def test_both_ways_of_asking_give_bresenhams_pixels():
    for minor, major in itertools.combinations_with_replacement(range(24), 2):
        walk = list(bresenham(major, minor))
        assert [along(step, major, minor) for step in range(major + 1)] == walk
        assert [run_in_row(y, minor, major) for y in range(major + 1)] == [(x, x) for x in walk]
        for y in range(minor + 1):
            columns = [x for x, row in enumerate(walk) if row == y]
            assert run_in_row(y, major, minor) == (columns[0], columns[-1])
