// Runs in the page: counts draw calls and triangles by wrapping the browser's own graphics APIs.
export function countDraws() {
  const counted = (window.counted = { draw_calls: 0, triangles: 0 });
  const count = (isTriangles, vertices, instances = 1) => {
    counted.draw_calls += 1;
    counted.triangles += isTriangles ? (vertices / 3) * instances : 0;
  };
  const watch = (type, name, observe) => {
    const original = type.prototype[name];
    type.prototype[name] = function (...args) {
      const result = original.apply(this, args);
      observe.call(this, args, result);
      return result;
    };
  };
  const gl = WebGL2RenderingContext;
  watch(gl, "drawArrays", ([mode, , vertices]) => count(mode === gl.TRIANGLES, vertices));
  watch(gl, "drawElements", ([mode, vertices]) => count(mode === gl.TRIANGLES, vertices));
  watch(gl, "drawArraysInstanced", ([mode, , vertices, n]) => count(mode === gl.TRIANGLES, vertices, n));
  watch(gl, "drawElementsInstanced", ([mode, vertices, , , n]) => count(mode === gl.TRIANGLES, vertices, n));
  watch(GPUDevice, "createRenderPipeline", ([{ primitive }], pipeline) => (pipeline.topology = primitive.topology));
  watch(GPURenderPassEncoder, "setPipeline", function ([pipeline]) {
    this.topology = pipeline.topology;
  });
  for (const name of ["draw", "drawIndexed"]) {
    watch(GPURenderPassEncoder, name, function ([vertices, instances]) {
      count(this.topology === "triangle-list", vertices, instances);
    });
  }
}

// Runs in the page: counts the WebGL2 buffers and images that have been made and not deleted.
export function countGlObjects() {
  const alive = (window.alive = { buffers: 0, textures: 0 });
  const gl = WebGL2RenderingContext.prototype;
  for (const [kind, key] of Object.entries({ Buffer: "buffers", Texture: "textures", Renderbuffer: "textures" })) {
    for (const [verb, change] of Object.entries({ create: 1, delete: -1 })) {
      const original = gl[verb + kind];
      gl[verb + kind] = function (...args) {
        alive[key] += change;
        return original.apply(this, args);
      };
    }
  }
}
