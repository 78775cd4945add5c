from functools import cache
from threading import Event

import numpy as np
import pytest
import shapely
import trimesh
from PIL import Image

import cppn
from cppn.errors import Cancelled, OptionError
from cppn.export import Job, Print, export_picture
from cppn.export.cutting import Cut
from cppn.export.solids import solid_of
from cppn.vectors.meshes.terraces import terraces
from workpieces import faults_of, read_solid

SIZE = Print(millimetres=(90, 60), cut=Cut(base=3, rise=4))


@cache
def picture(style, layout="full"):
    return cppn.first_generation(1, seed=3, options=cppn.Options(style=style, layout=layout))[0]


def written(genome, folder):
    export_picture(genome, folder / "a.stl", SIZE)
    return read_solid(folder / "a.stl")


def pixels_under(points, image):
    """The picture's top is furthest along y."""
    rows, columns = (60 - points[:, 1]) * len(image) / 60, points[:, 0] * len(image) / 60
    return image[rows.astype(int), columns.astype(int)]


def test_paper_is_closed_with_level_sheets_and_upright_walls(tmp_path):
    mesh = written(picture("paper", "scene"), tmp_path)
    assert faults_of(mesh) == []
    assert mesh.bounds.tolist() == [[0, 0, 0], [90, 60, 7]]
    assert set(mesh.face_normals[:, 2].round(6)) == {-1, 0, 1}


def test_each_of_papers_heights_is_one_of_its_colours(tmp_path):
    genome = picture("paper").with_parameters(depth=0, shading=0)
    mesh, image = written(genome, tmp_path), cppn.render(genome.but(material=0), 900, 600)
    tops = mesh.triangles_center[(mesh.face_normals[:, 2] > 0) & (mesh.area_faces > 1)]
    heights = np.unique(tops[:, 2])
    assert len(heights) > 3
    for height in heights:
        colors = pixels_under(tops[tops[:, 2] == height], image)
        assert (np.abs(colors - np.median(colors, axis=0)).max(axis=1) < 12).mean() > 0.7


def test_a_relief_is_closed_and_follows_its_height_map(tmp_path):
    mesh = written(picture("relief"), tmp_path)
    assert faults_of(mesh) == [] and (tmp_path / "a.stl").stat().st_size < 11e6
    assert mesh.bounds == pytest.approx(np.array([[0, 0, 0], [90, 60, 7]]), abs=0.02)
    export_picture(picture("relief"), tmp_path / "a.png", Print(900, 600, content="height"))
    tops = mesh.triangles_center[mesh.face_normals[:, 2] > 0.5]
    wanted = 3 + 4 * pixels_under(tops, np.asarray(Image.open(tmp_path / "a.png")) / 65535)
    assert np.median(np.abs(tops[:, 2] - wanted)) < 0.05


def test_sheets_that_touch_at_corners_or_end_together_make_no_pinch():
    squares = shapely.box(0, 0, 5, 5) | shapely.box(5, 5, 10, 10)
    triangles = np.concatenate(list(terraces([squares, squares], [1, 2, 3], (10, 10), 0.1)))
    mesh = trimesh.Trimesh(**trimesh.triangles.to_kwargs(triangles))
    assert faults_of(mesh) == [] and mesh.volume == pytest.approx(200, abs=0.1)


def test_a_solid_is_previewed_with_its_size():
    solid = solid_of(picture("paper"), SIZE)
    assert solid.summary.startswith("90 × 60 × 7 mm")
    assert solid.preview(200).shape[1] == 200 and solid.preview(200).std() > 10


def test_a_solid_that_is_refused_or_cancelled_leaves_no_file(tmp_path):
    with pytest.raises(OptionError, match="a style with height"):
        export_picture(picture("inks"), tmp_path / "a.stl", SIZE)
    with pytest.raises(OptionError, match="the base"):
        export_picture(picture("paper"), tmp_path / "a.stl", Print(cut=Cut(base=0)))
    cancel = Event()
    with pytest.raises(Cancelled):
        job = Job(progress=lambda _: cancel.set(), cancel=cancel)
        export_picture(picture("relief"), tmp_path / "a.stl", job=job)
    assert not any(tmp_path.iterdir())
