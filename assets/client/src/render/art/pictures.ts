// The materials that a world brings: its images and its signs.
import {
  CanvasTexture,
  DataTexture,
  DoubleSide,
  MeshLambertMaterial,
  RepeatWrapping,
  SRGBColorSpace,
  Texture,
} from "three";
import { makeCuttable } from "./cut";

/** The number is the side of a repeat, a sprite's width, or a sign's width over its height. Then comes the asset, or the text. */
export type PictureName = `${"image" | "sprite" | "sign"} ${number} ${string}`;

export function isPicture(name: string): name is PictureName {
  return /^(image|sprite|sign) /.test(name);
}

/** Gives an image, or nothing if it cannot be had. */
export type LoadImage = (asset: string) => Promise<ImageBitmap | undefined>;

const signPixels = 1024;
const serif = '"Iowan Old Style", "Palatino Linotype", Palatino, Georgia, serif';

/** An image is plain white until it has come. */
export function makePicture(name: PictureName, load: LoadImage): MeshLambertMaterial {
  const [kind, number, ...rest] = name.split(" ");
  const [size, subject] = [Number(number), rest.join(" ")];
  const material = makeCuttable(new MeshLambertMaterial({ vertexColors: true, alphaTest: 0.4 }));
  let freed = false;
  material.addEventListener("dispose", () => {
    freed = true;
    material.map?.dispose();
  });
  if (kind === "sign")
    return Object.assign(material, {
      map: paintSign(subject, size),
      alphaTest: 0,
      transparent: true,
      depthWrite: false,
    });
  if (kind === "sprite") faceTheLens(material, size);
  material.map = Object.assign(new DataTexture(new Uint8Array(4).fill(255)), { needsUpdate: true });
  void load(subject).then((image) => {
    if (!image || freed) return;
    material.map?.dispose();
    const map = Object.assign(new Texture(image), { colorSpace: SRGBColorSpace, anisotropy: 4, needsUpdate: true });
    if (kind === "image") {
      map.wrapS = map.wrapT = RepeatWrapping;
      map.repeat.setScalar(1 / size);
    }
    material.map = map;
  });
  return material;
}

/** A sprite's corners all lie on its upright axis, and are spread here. So it faces each lens, through windows too. */
function faceTheLens(material: MeshLambertMaterial, width: number): void {
  const before = material.onBeforeCompile.bind(material);
  material.onBeforeCompile = (shader, renderer) => {
    before(shader, renderer);
    shader.uniforms.spriteWidth = { value: width };
    shader.vertexShader = `uniform float spriteWidth;\n${shader.vertexShader}`.replace(
      "#include <project_vertex>",
      `#include <project_vertex>
      mvPosition.x += (uv.x - 0.5) * spriteWidth;
      gl_Position = projectionMatrix * mvPosition;`,
    );
  };
  material.side = DoubleSide;
}

function paintSign(text: string, aspect: number): Texture {
  const canvas = document.createElement("canvas");
  const side = (share: number) => Math.max(16, Math.round(signPixels * Math.min(1, share)));
  const [width, height] = [(canvas.width = side(aspect)), (canvas.height = side(1 / aspect))];
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("This browser cannot draw on a canvas.");
  const [lines, border] = [text.split("\n"), 0.07 * Math.min(width, height)];
  pen.font = `bold 100px ${serif}`;
  const widest = Math.max(1, ...lines.map((line) => pen.measureText(line).width));
  const size = Math.min((100 * (width - 5 * border)) / widest, (height - 3.5 * border) / (1.25 * lines.length));
  Object.assign(pen, { font: `bold ${size}px ${serif}`, textAlign: "center", textBaseline: "middle" });
  // Faint ink everywhere, or distant letters would be blended with black.
  Object.assign(pen, { fillStyle: "#fff3d403" }).fillRect(0, 0, width, height);
  Object.assign(pen, { fillStyle: "#fff3d4", strokeStyle: "#f0b84a", lineWidth: border / 2.5 });
  pen.strokeRect(border, border, width - 2 * border, height - 2 * border);
  lines.forEach((line, i) => pen.fillText(line, width / 2, height / 2 + (i + 0.55 - lines.length / 2) * 1.25 * size));
  return Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace, anisotropy: 4 });
}
