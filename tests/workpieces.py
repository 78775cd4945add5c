"""Reads cut sheets and solids as other programs do, and measures them with none of our code."""

import ezdxf
import numpy as np
import shapely
import trimesh
from scipy.spatial import KDTree

SAMPLES_TO_A_WIDTH = 12
FACING = np.cos(np.radians(45))


def _svg_loops(path):
    import vpype

    lines, _, _ = vpype.read_svg(str(path), quantization=0.02, crop=False)
    loops = [line / vpype.convert_length("1mm") for line in lines]
    assert path.read_text().count("<path") == 1
    assert all(abs(loop[0] - loop[-1]) < 1e-6 for loop in loops)
    return [np.column_stack([loop.real, loop.imag])[:-1] for loop in loops]


def _dxf_loops(path):
    document = ezdxf.readfile(path)
    assert not document.audit().has_errors and document.units == ezdxf.units.MM
    assert all(each.dxftype() == "LWPOLYLINE" and each.closed for each in document.modelspace())
    loops = [np.array(each.get_points("xy")) for each in document.modelspace()]
    height = max(loop[:, 1].max() for loop in loops)
    return [loop * (1, -1) + (0, height) for loop in loops]


def read_sheet(path):
    """In millimetres, with y down. It is valid only if its loops make exactly one piece."""
    loops = (_svg_loops if path.suffix == ".svg" else _dxf_loops)(path)
    edge, *holes = sorted(loops, key=lambda loop: -shapely.Polygon(loop).area)
    return shapely.Polygon(edge, holes)


def read_sheets(folder):
    """From the back."""
    paths = sorted(folder.glob("sheet-*"), key=lambda path: int(path.stem.split("-")[1]))
    return [read_sheet(path) for path in paths]


def _edge_samples(ring, step, is_hole):
    """Points, and at each the direction into the material."""
    corners = np.array(ring.coords) @ (1, 1j)
    along = np.append(0, np.abs(np.diff(corners)).cumsum())
    places = np.linspace(0, along[-1], int(along[-1] / step) + 8, endpoint=False)
    points = np.interp(places, along, corners)
    onward = np.roll(points, -1) - np.roll(points, 1)
    return points, onward / np.abs(onward) * (1j if ring.is_ccw != is_hole else -1j)


def narrowest(sheet, least):
    """As calipers find it: between two edges that face each other. At most 1.25 times `least`."""
    step, reach = least / SAMPLES_TO_A_WIDTH, 1.25 * least
    rings = [_edge_samples(sheet.exterior, step, False)]
    rings += [_edge_samples(ring, step, True) for ring in sheet.interiors]
    points, inward = map(np.concatenate, zip(*rings, strict=True))
    tree = KDTree(np.column_stack([points.real, points.imag]))
    first, second = tree.query_pairs(reach, output_type="ndarray").T
    across = points[second] - points[first]
    width = np.abs(across)
    faces = (across * inward[first].conj()).real, -(across * inward[second].conj()).real
    # Across a round tip, edges that face each other only in part are nearer than it is wide.
    is_round = np.abs(np.angle(-inward[first] * inward[second].conj())) > 0.2
    counts = np.array([len(own) for own, _ in rings])
    ring = np.repeat(np.arange(len(rings)), counts)
    between = np.minimum(second - first, counts[ring[first]] - (second - first)) * step
    is_tip = is_round & (ring[first] == ring[second]) & (between < 1.6 * least)
    return width[(np.minimum(*faces) > FACING * width) & ~is_tip].min(initial=reach)


def read_solid(path):
    return trimesh.load_mesh(path)


def faults_of(mesh):
    """Each is a way in which it is not one closed, manifold, outward-facing solid."""
    checks = {
        "open": mesh.is_watertight,
        "wound both ways": mesh.is_winding_consistent,
        "inside out": mesh.volume > 0,
        "several bodies": mesh.body_count == 1,
        "pinched": mesh.euler_number == 2,
        "empty triangles": (mesh.area_faces > 0).all(),
        "overhangs": (mesh.triangles[mesh.face_normals[:, 2] < -1e-6][..., 2] == 0).all(),
    }
    return [fault for fault, is_sound in checks.items() if not is_sound]
