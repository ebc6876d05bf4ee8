import { BufferAttribute, BufferGeometry, type InterleavedBufferAttribute, type Matrix4 } from "three";

const drawnAttributes = ["position", "normal", "color", "uv", "uv1", "uv2", "uv3"];

/** Returns an indexed copy of a mesh's triangles, at a placement, in floats however the file stored them. */
export function bake(source: BufferGeometry, placement: Matrix4): BufferGeometry {
  const baked = new BufferGeometry();
  for (const name of drawnAttributes) {
    if (source.hasAttribute(name)) baked.setAttribute(name, inFloats(source.getAttribute(name)));
  }
  const { index } = source;
  const { count } = index ?? baked.getAttribute("position");
  const mirrored = placement.determinant() < 0;
  const corners = new Uint32Array(count - (count % 3));
  for (let i = 0; i < corners.length; i++) {
    // Mirroring turns a triangle inside out, and reversing its corners turns it back.
    const from = mirrored ? i + 2 - 2 * (i % 3) : i;
    corners[i] = index ? index.getX(from) : from;
  }
  return baked.setIndex(new BufferAttribute(corners, 1)).applyMatrix4(placement);
}

function inFloats(source: BufferAttribute | InterleavedBufferAttribute): BufferAttribute {
  const { count, itemSize } = source;
  const values = new Float32Array(count * itemSize);
  for (let i = 0; i < values.length; i++) values[i] = source.getComponent(Math.floor(i / itemSize), i % itemSize);
  return new BufferAttribute(values, itemSize);
}
