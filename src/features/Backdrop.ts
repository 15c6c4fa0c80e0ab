import "@babylonjs/core/Engines/Extensions/engine.dynamicTexture.js";
import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import { EffectRenderer, EffectWrapper } from "@babylonjs/core/Materials/effectRenderer.js";
import { ShaderLanguage } from "@babylonjs/core/Materials/shaderLanguage.js";
import { ThinTexture } from "@babylonjs/core/Materials/Textures/thinTexture.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { TEXTURE_NEAREST_SAMPLINGMODE } from "../babylonConstants.js";

const GLSL = {
    vertexShader: `attribute vec2 position;
uniform vec4 region;
varying vec2 vUV;
void main(void) {
    vUV = region.xy + region.zw * (0.5 * position + 0.5);
    gl_Position = vec4(position, 0.0, 1.0);
}`,
    fragmentShader: `varying vec2 vUV;
uniform sampler2D backdrop;
void main(void) {
    gl_FragColor = texture2D(backdrop, vUV);
}`,
};

const WGSL = {
    vertexShader: `attribute position: vec2f;
uniform region: vec4f;
varying vUV: vec2f;
@vertex
fn main(input: VertexInputs) -> FragmentInputs {
    vertexOutputs.vUV = uniforms.region.xy + uniforms.region.zw * (0.5 * input.position + 0.5);
    vertexOutputs.position = vec4f(input.position, 0.0, 1.0);
}`,
    fragmentShader: `varying vUV: vec2f;
var backdrop: texture_2d<f32>;
var backdropSampler: sampler;
@fragment
fn main(input: FragmentInputs) -> FragmentOutputs {
    fragmentOutputs.color = textureSample(backdrop, backdropSampler, input.vUV);
}`,
};

/** Whether a camera draws over what an earlier camera, or another scene, has left in this frame. */
export function isOverlay(camera: Camera, scene: Scene): boolean {
    const { x, y, width, height } = camera.viewport;
    for (const earlier of scene.activeCameras ?? []) {
        if (earlier === camera) {
            break;
        }
        const other = earlier.viewport;
        const overlaps =
            x < other.x + other.width && other.x < x + width && y < other.y + other.height && other.y < y + height;
        if (overlaps && earlier.outputRenderTarget === camera.outputRenderTarget) {
            return true;
        }
    }
    return !scene.autoClear && !camera.outputRenderTarget && scene.getEngine().scenes.length > 1;
}

/**
 * A camera with a post-process starts from a clear texture, and then replaces its part of the canvas. This starts it
 * from a copy of the canvas instead, so that it blends with what is there as it would without one.
 */
export class Backdrop {
    private readonly renderer: EffectRenderer;
    private readonly wrapper: EffectWrapper;
    private copy: ThinTexture | undefined;
    private source: ThinTexture | undefined;

    public constructor(private readonly scene: Scene) {
        const engine = scene.getEngine();
        this.renderer = new EffectRenderer(engine);
        this.wrapper = new EffectWrapper({
            ...(engine.isWebGPU ? WGSL : GLSL),
            engine,
            name: "Kindling backdrop",
            shaderLanguage: engine.isWebGPU ? ShaderLanguage.WGSL : ShaderLanguage.GLSL,
            uniformNames: ["region"],
            samplerNames: ["backdrop"],
        });
    }

    public get isReady(): boolean {
        return this.wrapper.isReady();
    }

    /** Call before the camera draws anything. */
    public capture(camera: Camera): void {
        const engine = this.scene.getEngine();
        const canvas = engine.getRenderingCanvas();
        this.source = camera.outputRenderTarget ?? undefined;
        if (this.source || !canvas) {
            return;
        }
        const size = this.copy?.getSize();
        if (size?.width !== canvas.width || size.height !== canvas.height) {
            this.copy?.dispose();
            this.copy = new ThinTexture(
                engine.createDynamicTexture(canvas.width, canvas.height, false, TEXTURE_NEAREST_SAMPLINGMODE),
            );
        }
        if (engine.isWebGPU) {
            engine.flushFramebuffer();
        }
        this.source = this.copy;
        engine.updateDynamicTexture(this.copy!.getInternalTexture(), canvas, true, true);
    }

    /** Draws what was last captured, once, into the texture that the camera has just cleared. */
    public draw({ viewport }: Camera): void {
        const { renderer, wrapper, source } = this;
        this.source = undefined;
        if (source && this.isReady) {
            const engine = this.scene.getEngine();
            // WebGPU writes depth even where it does not test it.
            engine.setDepthWrite(false);
            renderer.saveStates();
            renderer.applyEffectWrapper(wrapper);
            wrapper.effect.setFloat4("region", viewport.x, viewport.y, viewport.width, viewport.height);
            wrapper.effect.setTexture("backdrop", source);
            renderer.draw();
            renderer.restoreStates();
            engine.setDepthWrite(true);
            this.scene.resetCachedMaterial();
        }
    }

    public dispose(): void {
        this.renderer.dispose();
        this.wrapper.dispose();
        this.copy?.dispose();
    }
}
