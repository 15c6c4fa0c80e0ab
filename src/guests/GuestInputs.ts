/** A guest is something that Babylon draws, in one of our looks: a game's mesh, or a GPUParticleSystem. */
import type { Effect as Shader } from "@babylonjs/core/Materials/effect.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { EFFECT_TEXELS, VIEW_TEXELS } from "../data/layout.glsl.js";
import type { ShaderSource } from "../definition/Look.js";
import type { Renderer } from "../rendering/Renderer.js";
import { joinSources, samplerNames, tableSource } from "../rendering/shells.js";
import { View } from "../rendering/View.js";
import type { Effect } from "../simulation/Effect.js";
import { GUEST_TEXELS, GuestLayout } from "./guest.glsl.js";

const TEXELS = GUEST_TEXELS + VIEW_TEXELS + EFFECT_TEXELS;

/** A guest has no records, and what the draw list would hold comes in uniforms. */
export const GUEST_TABLES: ShaderSource = joinSources([
    tableSource("Layers"),
    {
        glsl: `uniform vec4 guest[${TEXELS}];
vec4 fetchDraws(int texel) { return guest[texel]; }
vec4 fetchRecords(int texel) { return vec4(0.0); }`,
        wgsl: `uniform guest: array<vec4f, ${TEXELS}>;
fn fetchDraws(texel: i32) -> vec4f { return uniforms.guest[texel]; }
fn fetchRecords(texel: i32) -> vec4f { return vec4f(); }`,
    },
]);

/** Hands a guest's shader the view, the effect, and the first layer of that effect. */
export class GuestInputs {
    /** Starts with the `Guest` struct. */
    public readonly floats = new Float32Array(TEXELS * 4);
    private readonly view: View;

    public constructor(
        private readonly scene: Scene,
        private readonly renderer: Renderer,
    ) {
        this.view = new View(scene);
    }

    public bind(shader: Shader, effect: Effect): void {
        const { floats } = this;
        const [layer] = effect.layers;
        this.view.capture(this.scene.activeCamera, floats, GUEST_TEXELS * 4);
        effect.publish(floats, (GUEST_TEXELS + VIEW_TEXELS) * 4);
        floats[GuestLayout.layer] = layer.address;
        shader.setFloatArray4("guest", floats);
        this.renderer.bindLook(shader, samplerNames(layer.look.kind), layer.look);
    }
}
