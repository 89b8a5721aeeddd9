"""What the debugger's views are, and the pictures that every machine makes alike.

numpy is imported late, since a run that shows no view has no need of it.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Image: TypeAlias = "NDArray[np.uint8]"  # rows of red, green and blue
View: TypeAlias = "Callable[[], Image | str]"  # a picture or a listing, made when asked for
Views: TypeAlias = Mapping[str, View]
Rows: TypeAlias = Sequence[Sequence[int]]  # of 0xRRGGBB

SWATCH = 16


def image_of(rows: Rows) -> Image:
    import numpy as np

    pixels = np.array(rows, np.uint32)
    return np.stack([pixels >> 16, pixels >> 8, pixels], axis=-1).astype(np.uint8)


def painted(codes: "NDArray[np.integer[Any]]", palette: Sequence[int]) -> Image:
    image: Image = image_of([palette])[0, codes]
    return image


def swatches(rows: Rows) -> Image:
    """A square for each colour."""
    return image_of(rows).repeat(SWATCH, axis=0).repeat(SWATCH, axis=1)
