"""Sketches as people bring them, drawn here so that the tests need no files."""

import io

import numpy as np
from PIL import Image, ImageDraw, ImageFont

import cppn

BLOCKS = ["#20606a", "#f0a060", "#402858", "#fff0c0"]


def png(image):
    image.save(stream := io.BytesIO(), "PNG")
    return stream.getvalue()


def bird(ink="black", ground="white", mode="RGB"):
    image = Image.new(mode, (480, 360), ground)
    pen = ImageDraw.Draw(image)
    pen.ellipse((120, 140, 330, 270), ink)
    pen.ellipse((280, 80, 380, 180), ink)
    pen.polygon([(370, 115), (430, 135), (370, 150)], ink)
    pen.polygon([(150, 190), (40, 110), (70, 240)], ink)
    pen.ellipse((325, 110, 349, 134), ground)
    return image


def key():
    image = Image.new("L", (400, 400), 255)
    pen = ImageDraw.Draw(image)
    pen.ellipse((130, 30, 270, 170), outline=0, width=36)
    for box in ((184, 160, 216, 370), (216, 290, 270, 316), (216, 340, 285, 368)):
        pen.rectangle(box, 0)
    return image


def word(text):
    image = Image.new("L", (720, 300), 255)
    font = ImageFont.load_default(210)
    ImageDraw.Draw(image).text((360, 150), text, 0, font, "mm", stroke_width=9)
    return image


def house_in_pen(filled=False):
    """On unevenly lit paper, with a gap in its line."""
    corners = [(110, 320), (110, 170), (240, 60), (370, 170), (370, 320), (118, 320)]
    image = Image.new("L", (480, 360), 255)
    pen = ImageDraw.Draw(image)
    if filled:
        pen.polygon(corners, 0)
        return image
    pen.line(corners, 40, 4)
    light = np.linspace(0.95, 0.55, 480)[:, None] * (1, 0.96, 0.85)
    noise = np.random.default_rng(1).normal(0, 3, (360, 480, 1))
    return Image.fromarray((np.asarray(image)[..., None] * light + noise).clip(0, 255).astype("B"))


def seascape():
    sea, sky, island, sun = BLOCKS
    image = Image.new("RGB", (480, 320), sky)
    pen = ImageDraw.Draw(image)
    pen.ellipse((60, 40, 150, 130), sun)
    pen.polygon([(170, 220), (330, 90), (480, 220)], island)
    pen.rectangle((0, 215, 480, 320), sea)
    return image


def dark(image):
    return np.asarray(image.convert("L")) < 128


def silhouette(genome, width, height):
    return cppn.render(cppn.with_style(genome, "gloss"), width, height, alpha=True)[..., 3] > 127


def overlap(first, second):
    return (first & second).sum() / (first | second).sum()
