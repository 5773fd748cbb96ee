"""Weights, providers, image files and the store of readings."""

import shutil

import numpy as np
import pytest
import yaml
from PIL import ExifTags, Image, ImageDraw, ImageFont

from lumesage.core.errors import UserError
from lumesage.core.fonts import SANS
from lumesage.core.settings.ocr import CPU, Ocr
from lumesage.pages.ocr import weights
from lumesage.pages.ocr.reader import PageReader
from lumesage.pages.ocr.tuned import network
from lumesage.pages.pixels import open_image

BUNDLED = Ocr(weights="bundled")
DETECTION, RECOGNITION = BUNDLED.detection_model, BUNDLED.recognition_model
LINE = "血红蛋白135"


@pytest.fixture(scope="module")
def page():
    image = Image.new("RGB", (400, 120), "white")
    ImageDraw.Draw(image).text((30, 40), LINE, "black", ImageFont.truetype(SANS, 28))
    return image


@pytest.fixture(scope="module")
def laid_out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("weights")
    for model in (DETECTION, RECOGNITION):
        weights.model_folder(BUNDLED, model, folder)
    return folder


@pytest.fixture
def folder(laid_out, tmp_path):
    return shutil.copytree(laid_out, tmp_path / "weights")


def read(page, state, **settings):
    return PageReader(Ocr(**settings), state).read_image(page).texts


def rewrite(description, change):
    content = yaml.load(description.read_bytes(), yaml.CSafeLoader)
    change(content)
    description.write_text(yaml.dump(content, Dumper=yaml.CSafeDumper))


@pytest.mark.pipeline
@pytest.mark.parametrize("settings", [{"engine": "paddleocr"}, {"int8": False}], ids=str)
def test_the_other_engines_read_a_line(page, tmp_path, settings):
    assert read(page, tmp_path, weights="bundled", **settings) == [LINE]


@pytest.mark.pipeline
def test_a_description_with_training_steps_and_bare_entries_loads(page, folder, tmp_path):
    def as_exported(content):
        content["PreProcess"]["transform_ops"] = [
            {"DecodeImage": {"channel_first": False, "img_mode": "BGR"}},
            {"DetLabelEncode": None},
            {"DetResizeForTest": None},
            {"NormalizeImage": {"scale": "1./255.", "order": "hwc"}},
            {"KeepKeys": {"keep_keys": ["image", "shape"]}},
        ]
        content["PostProcess"] |= {"thresh": 0.2, "box_thresh": 0.45, "unclip_ratio": 1.4}

    rewrite(folder / DETECTION / "inference.yml", as_exported)
    assert read(page, tmp_path, weights="folder", folder=str(folder)) == [LINE]


@pytest.mark.pipeline
@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda model: (model / "inference.onnx").unlink(), "inference.onnx is missing"),
        (lambda model: (model / "inference.onnx").write_bytes(b"<html>"), "does not run"),
        (lambda model: (model / "inference.yml").write_text("a: ["), "not valid YAML"),
        (lambda model: (model / "inference.yml").write_text("a: b"), "is not PP-OCR's"),
        (
            lambda model: rewrite(
                model / "inference.yml", lambda said: said["PostProcess"]["character_dict"].pop(0)
            ),
            "are not this model's",
        ),
        (
            lambda model: shutil.copytree(model.with_name(DETECTION), model, dirs_exist_ok=True),
            "where a CTCLabelDecode model is needed",
        ),
    ],
    ids=["missing", "not-onnx", "not-yaml", "other-yaml", "other-characters", "other-model"],
)
def test_a_damaged_model_folder_is_refused(page, folder, tmp_path, damage, message):
    damage(folder / RECOGNITION)
    with pytest.raises(UserError, match=message):
        read(page, tmp_path, weights="folder", folder=str(folder))


@pytest.mark.pipeline
def test_integer_arithmetic_is_given_up_where_it_fails_or_changes_the_reading(monkeypatch):
    def is_int8():
        model = weights.model_files(BUNDLED, RECOGNITION)
        return network.Network(model, "CTCLabelDecode", CPU, int8=True).is_int8

    assert is_int8()
    monkeypatch.setattr("lumesage.pages.ocr.tuned.quantising._LARGEST_WEIGHT", 1)
    assert not is_int8()
    monkeypatch.setattr(network, "quantised", lambda graph: graph[:100])
    assert not is_int8()


def test_an_unavailable_provider_is_an_error(page, tmp_path):
    with pytest.raises(UserError, match="provider is AbsentExecutionProvider"):
        read(page, tmp_path, weights="bundled", provider="AbsentExecutionProvider")


@pytest.mark.pipeline
def test_an_image_is_read_once(page, tmp_path):
    page.save(path := tmp_path / "page.png")
    first, second = PageReader(BUNDLED, tmp_path), PageReader(BUNDLED, tmp_path, threads=2)
    assert first.read(path) == second.read(path)
    assert (first.pages_read, second.pages_read) == (1, 0)


@pytest.mark.slow
@pytest.mark.parametrize(
    "change",
    [{"engine": "paddleocr"}, {"int8": False}, {"detection_height": 12}, {"box_threshold": 0.6}],
    ids=str,
)
def test_a_setting_that_shapes_a_reading_changes_its_key(tmp_path, change):
    changed = PageReader(Ocr(weights="bundled", **change), tmp_path)
    assert changed.identity != PageReader(BUNDLED, tmp_path).identity


@pytest.mark.slow
def test_weights_count_by_their_content_and_not_their_place(folder, tmp_path):
    def identity():
        return PageReader(Ocr(weights="folder", folder=str(folder)), tmp_path).identity

    assert identity() == PageReader(BUNDLED, tmp_path).identity
    rewrite(folder / DETECTION / "inference.yml", lambda it: it["PostProcess"].update(thresh=0.1))
    assert identity() != PageReader(BUNDLED, tmp_path).identity


@pytest.mark.parametrize("kind", ["palette", "transparent", "16-bit", "turned by EXIF"])
def test_an_image_file_is_decoded_to_what_a_person_sees(page, tmp_path, kind):
    grey, exif = np.asarray(page)[..., 0], Image.Exif()
    if kind == "palette":
        stored = page.convert("P", palette=Image.Palette.ADAPTIVE)
    elif kind == "transparent":
        stored = Image.fromarray(np.dstack([np.zeros_like(grey), 255 - grey]))
    elif kind == "16-bit":
        stored = Image.fromarray(grey.astype(np.uint16) * 257)
    else:
        stored, exif[ExifTags.Base.Orientation] = page.rotate(90, expand=True), 6
    stored.save(path := tmp_path / "page.png", exif=exif)
    assert np.abs(np.asarray(open_image(path), int) - np.asarray(page)).max() <= 4


def test_an_image_too_large_or_cut_short_is_refused(page, tmp_path):
    Image.new("1", (9000, 6000)).save(path := tmp_path / "page.png")
    with pytest.raises(UserError, match="52 million pixels"):
        open_image(path)
    page.save(path)
    path.write_bytes(path.read_bytes()[:500])
    with pytest.raises(UserError, match="cannot be read as an image"):
        open_image(path)
