import io
import random
import sys

import pytest
from PIL import ExifTags, Image, ImageChops, ImageDraw, ImageStat

from tests.support.hall import latest
from tests.support.pictures import SMALL, photo, saved, screenshot


@pytest.fixture
async def send(hall):
    """Send a proof to a challenge under way, and return the private answer."""
    hall.review = hall.guild.create_text_channel("review")
    board = "board.txt", "\n".join(f"Task {letter}" for letter in "ABCDEFGHI").encode()
    await hall.type(hall.host, "challenge open", board=board, review=hall.review)
    await hall.type(hall.host, "challenge start")

    async def send(raw, name="shot.png"):
        answer = await hall.type(hall.member(), "challenge submit", square="A1", proof=(name, raw))
        await hall.wait(2)
        message = answer.followups[-1] if answer.followups else answer.response
        assert message.ephemeral
        return message.content

    return send


def posted(hall):
    return hall.file(latest(hall.review, "Approve").attachments[0])


def shown(hall):
    return Image.open(io.BytesIO(posted(hall)))


async def test_a_photo_is_turned_upright_and_loses_its_metadata(hall, send):
    image, exif = Image.new("RGB", (80, 40), "black"), Image.Exif()
    image.paste("white", (0, 0, 40, 40))
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "secret"
    raw = saved(image, "JPEG", exif=exif, comment="secret", xmp=b"secret", icc_profile=b"secret")
    assert "is stored" in await send(raw + b"secret", "photo.jpg")
    assert b"secret" not in posted(hall)
    assert shown(hall).size == (40, 80)
    assert min(shown(hall).getpixel((20, 10))) > 240


async def test_small_coloured_text_on_a_large_screen_stays_sharp(hall, send):
    screen, box = Image.new("RGB", (2560, 1440), "#403830"), (8, 1400, 200, 1414)
    ImageDraw.Draw(screen).text(box[:2], "Valuable drop: 3 x Dragon bones (8,412)", "red")
    await send(saved(screen))
    assert shown(hall).size == screen.size
    assert max(ImageStat.Stat(ImageChops.difference(shown(hall), screen).crop(box)).mean) < 8


async def test_the_noisiest_picture_is_kept_small(hall, send):
    noise = Image.frombytes("RGB", (2400, 1600), random.Random(1).randbytes(2400 * 1600 * 3))
    await send(saved(noise, "BMP"), "noise.bmp")
    assert len(posted(hall)) <= 600_000


async def test_transparent_and_deep_pictures_keep_their_look(hall, send):
    for image in Image.new("RGBA", (9, 9), (255, 0, 0, 0)), Image.new("I;16", (9, 9), 0x8080):
        assert "is stored" in await send(saved(image))
        assert shown(hall).getpixel((4, 4)) == (128, 128, 128)


@pytest.mark.storage
async def test_a_picture_sent_before_is_flagged_and_so_is_our_copy_of_it(hall, send):
    await send(SMALL)
    first = latest(hall.review, "Approve")
    assert "sent before" not in first.content
    for raw in SMALL, posted(hall):
        await send(raw)
        assert str(first.id) in latest(hall.review, "Approve").content


async def test_what_is_no_ordinary_picture_or_is_too_large_is_refused(hall, send):
    for raw, name, why in (
        (b"video", "clip.mp4", "a link can go in the note"),
        (saved(Image.new("RGB", (9, 9)), "TIFF"), "renamed.png", "a link can go in the note"),
        (SMALL[:60], "cut.png", "a link can go in the note"),
        (bytes((25 << 20) + 1), "heavy.png", "25 MB"),
        (saved(Image.new("1", (8000, 6300))), "wide.png", "50 megapixels"),
    ):
        answer = await send(raw, name)
        assert name in answer
        assert why in answer
    assert not latest(hall.review, "Approve")


async def test_a_failed_download_stores_nothing_and_can_be_sent_again(hall, send, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(hall.env.backend.cdn, "get", lambda url: None)
        assert "not stored" in await send(SMALL)
    assert not latest(hall.review, "Approve")
    assert "is stored" in await send(SMALL)


async def test_a_long_screenshot_full_of_text_is_small_and_stays_legible(hall, send):
    chat = screenshot(1080, 14_000)
    assert "is stored" in await send(saved(chat, compress_level=1))
    assert len(posted(hall)) <= 600_000
    kept = shown(hall).convert("L")
    assert kept.width >= 500  # so that its letters are 13 pixels high
    wanted = chat.convert("L").resize(kept.size, Image.Resampling.LANCZOS)
    assert ImageStat.Stat(ImageChops.difference(kept, wanted)).mean[0] < 6


@pytest.mark.parametrize("progressive", [False, True])
async def test_a_24_megapixel_photo_is_taken_upright(hall, send, progressive):
    image, exif = photo(1500, 1000).resize((6000, 4000), Image.Resampling.NEAREST), Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    raw = saved(image, "JPEG", progressive=progressive, exif=exif)
    assert "is stored" in await send(raw, "photo.jpg")
    assert shown(hall).height > shown(hall).width >= 1000


@pytest.mark.parametrize("kind", ["GIF", "PNG", "WEBP", "AVIF"])
async def test_an_animation_is_kept_as_its_first_frame_and_its_sender_is_told(hall, send, kind):
    first, second = (Image.new("RGB", (64, 48), colour) for colour in ("white", "black"))
    answer = await send(saved(first, kind))
    assert "is stored" in answer
    assert "first frame" not in answer
    assert "first frame" in await send(saved(first, kind, save_all=True, append_images=[second]))
    assert shown(hall).size == (64, 48)
    assert min(shown(hall).getpixel((9, 9))) > 240


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the limit")
async def test_a_picture_that_would_not_fit_in_memory_is_refused_as_too_large(send):
    answer = await send(saved(Image.new("RGB", (7000, 7000)), "JPEG", progressive=True), "big.jpg")
    assert "too large" in answer
    assert "again" not in answer
