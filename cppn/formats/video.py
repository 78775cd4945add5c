"""MP4, ProRes and WebM, through FFmpeg's encoders, a frame at a time."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any, BinaryIO, NamedTuple

import numpy as np

from cppn.errors import WriteError
from cppn.rendering import Pixels, Raster

_BT709, _SRGB_CURVE, _STUDIO_RANGE = 1, 13, 1  # FFmpeg's numbers for them
_MP4_INDEX_BYTES, _MP4_INDEX_BYTES_A_FRAME = 2048, 40  # the most that `moov` can need
_LAMBDA_PER_QUANTISER = 118  # FFmpeg's unit for a fixed quality
_KEY_EVERY = 250
_SPREAD = 4  # pixels


class Codec(NamedTuple):
    title: str
    container: str
    encoder: str
    options: Callable[[int], dict[str, str]]
    """From a quality, which is better the lower it is."""
    opaque: str
    clear: str | None
    """FFmpeg's names for its pixels, without alpha and with it."""
    key_every: int
    """How often a frame is stored whole."""


def _h264(quality: int) -> dict[str, str]:
    return {"crf": str(quality), "preset": "veryfast"}


def _prores(quality: int) -> dict[str, str]:
    # Some editors play only what bears Apple's own mark.
    fixed = str(_LAMBDA_PER_QUANTISER * quality)
    return {"profile": "4444", "vendor": "apl0", "global_quality": fixed}


def _vp9(quality: int) -> dict[str, str]:
    return {"crf": str(quality), "b": "0", "cpu-used": "5", "row-mt": "1"}


CODECS = {
    ".mp4": Codec("MP4", "mp4", "libx264", _h264, "yuv420p", None, _KEY_EVERY),
    ".mov": Codec("ProRes", "mov", "prores_ks", _prores, "yuv444p10le", "yuva444p10le", 1),
    ".webm": Codec("WebM", "webm", "libvpx-vp9", _vp9, "yuv420p", "yuva420p", _KEY_EVERY),
}


def without_fringe(pixels: Pixels) -> Pixels:
    """Clear pixels near an edge take its colour, since a codec mixes them into the edge."""
    if pixels.shape[2] < 4:
        return pixels
    spread, is_known = pixels.copy(), pixels[..., 3] > 0
    for _ in range(_SPREAD):
        for colors, known in ((spread, is_known), (spread.swapaxes(0, 1), is_known.T)):
            for here, beside in (np.s_[1:, :-1], np.s_[:-1, 1:]):
                takes = known[beside] & ~known[here]
                colors[here][takes, :3] = colors[beside][takes, :3]
                known[here] |= takes
    return spread


def _layout(codec: Codec, count: int) -> dict[str, str]:
    """As upload sites ask, an MP4's index is first and it has no edit list."""
    if codec.container != "mp4":
        return {}
    return {
        # FFmpeg's `faststart` would reopen the file by name, so room is left for the index instead.
        "moov_size": str(_MP4_INDEX_BYTES + _MP4_INDEX_BYTES_A_FRAME * count),
        "use_editlist": "0",
        "movflags": "negative_cts_offsets",  # or reordered frames would make it start late
    }


def write(
    stream: BinaryIO,
    codec: Codec,
    frames: Iterable[Pixels],
    raster: Raster,
    *,
    fps: float,
    count: int,
    quality: int,
    alpha: bool,
) -> None:
    """Of `count` frames. Alpha is straight."""
    import av

    given, stored = ("rgba", codec.clear) if alpha else ("rgb24", codec.opaque)
    try:
        with av.open(stream, "w", codec.container, container_options=_layout(codec, count)) as file:
            rate = Fraction(fps).limit_denominator(1001)
            video: Any = file.add_stream(codec.encoder, rate, codec.options(quality))
            context = video.codec_context
            context.width, context.height, context.pix_fmt = raster.width, raster.height, stored
            context.gop_size = codec.key_every
            _tag(context)
            for pixels in frames:
                frame = av.VideoFrame.from_ndarray(pixels, format=given)
                frame = frame.reformat(format=stored, dst_colorspace="ITU709")
                _tag(frame)  # ProRes takes its tags from each frame
                file.mux(video.encode(frame))
            file.mux(video.encode())
    except av.FFmpegError as error:
        raise WriteError(f"the {codec.title} encoder failed: {error.strerror}") from error


def _tag(target: Any) -> None:
    """Players guess the colours of an untagged film, and guess differently."""
    target.colorspace, target.color_primaries = _BT709, _BT709
    target.color_trc, target.color_range = _SRGB_CURVE, _STUDIO_RANGE
