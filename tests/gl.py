"""Draws an exported shader with a real OpenGL."""

import moderngl
import numpy as np

VERTEX = """#version 330
void main() { gl_Position = vec4(gl_VertexID / 2 * 4 - 1, gl_VertexID % 2 * 4 - 1, 0, 1); }"""
FRAGMENT = """#version 330
uniform vec3 iResolution;
uniform float iTime;
out vec4 result;
%s
void main() { mainImage(result, gl_FragCoord.xy); }"""


def open_gl():
    return moderngl.create_standalone_context(
        backend="egl", libgl="libGL.so.1", libegl="libEGL.so.1"
    )


def compiled(context, fragment, width, height):
    """A function from uniforms to a picture."""
    program = context.program(vertex_shader=VERTEX, fragment_shader=fragment)
    target = context.simple_framebuffer((width, height))
    triangle = context.vertex_array(program, [])

    def draw(**uniforms):
        for name, value in uniforms.items():
            if name in program:
                program[name] = tuple(value) if isinstance(value, list) else value
        target.use()
        triangle.render(vertices=3)
        pixels = np.frombuffer(target.read(components=4), np.uint8).reshape(height, width, 4)
        return pixels[::-1, :, :3]

    return draw


def build(context, source, width, height):
    """From a time to a picture, for a shader in Shadertoy's form."""
    draw = compiled(context, FRAGMENT % source, width, height)
    return lambda time=0.0: draw(iResolution=(width, height, 1), iTime=time)
