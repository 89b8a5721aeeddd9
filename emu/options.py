"""The `--set` options: those that all machines have, and checking them."""

from collections.abc import Mapping

from machines.core.errors import BadUsage
from machines.core.model import Model, Option

FIRMWARE = "firmware"
WRITE = Option(
    "write",
    "discard",
    "What becomes of the guest's writes to disks and battery RAM",
    ("overlay", "through", "discard"),
    guest_sees=False,
)
# These reach the host's files, so no state or replay may set them.
USERS_OWN = (FIRMWARE, WRITE.name)


def options_of(model: Model) -> dict[str, Option]:
    volumes = [
        Option(f"{chip}_volume", "100", "In percent", limits=(0, 400), guest_sees=False)
        for chip in model.sound_chips
    ]
    return {option.name: option for option in (*model.options, *volumes, WRITE)}


def normal_key(key: str) -> str:
    return key.strip().lower().replace("-", "_")


def resolve(
    model: Model, detected: Mapping[str, str], chosen: Mapping[str, object]
) -> dict[str, str]:
    """Every option's value: as chosen, else as detected, else its default."""
    known = {normal_key(name): option for name, option in options_of(model).items()}
    values = {option.name: option.default for option in known.values()} | dict(detected)
    for key, value in chosen.items():
        if key not in known:
            valid = ", ".join([*options_of(model), FIRMWARE])
            raise BadUsage(f"the {model.title} has no option {key!r}; use {valid}")
        values[known[key].name] = known[key].checked(value)
    return values


def seen_by_guest(model: Model, values: Mapping[str, str]) -> dict[str, str]:
    return {option.name: values[option.name] for option in model.options if option.guest_sees}
