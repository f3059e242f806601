"""Imports a .glb into Blender, narrows its mesh a little, and exports it again."""

import sys

import bpy
import numpy

# Debian's glTF add-on uses a name that NumPy has dropped.
numpy.bool = bool
source, output, properties = sys.argv[sys.argv.index("--") + 1 :]
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath=source)
for mesh in bpy.data.meshes:
    for vertex in mesh.vertices:
        vertex.co.x *= 0.99
bpy.ops.export_scene.gltf(filepath=output, export_extras=properties == "kept")
