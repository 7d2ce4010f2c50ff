"""Reading a picture that is to be the club's logo."""

import io

from tourney.exchange.upload import Upload
from tourney.language import _
from tourney.refusal import Refusal

_LONGEST_SIDE = 500  # In pixels. This is sharp on paper at the size of a letterhead.
_MOST_PIXELS = 50_000_000


def logo_from(upload: Upload) -> bytes:
    """Return a picture as a small PNG on white, the right way up, or refuse it."""
    from PIL import Image, ImageOps  # Most starts never need it.

    try:
        with Image.open(io.BytesIO(upload.content), formats=("PNG", "JPEG", "GIF", "WEBP")) as file:
            if file.width * file.height > _MOST_PIXELS:
                raise Image.DecompressionBombError
            picture = ImageOps.exif_transpose(file).convert("RGBA")
    except Image.DecompressionBombError as error:
        reason = _(
            "{file} has more than {limit} million pixels.",
            file=upload.name,
            limit=_MOST_PIXELS // 10**6,
        )
        raise Refusal(reason) from error
    except (OSError, SyntaxError, ValueError) as error:  # Pillow raises all three for a bad file.
        reason = _(
            "{file} is not a picture that Tourney can read. Use a PNG or a JPEG.", file=upload.name
        )
        raise Refusal(reason) from error

    picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    on_white, png = Image.new("RGB", picture.size, "white"), io.BytesIO()
    on_white.paste(picture, mask=picture)
    on_white.save(png, "PNG")
    return png.getvalue()
