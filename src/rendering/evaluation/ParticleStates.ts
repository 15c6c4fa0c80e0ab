import "@babylonjs/core/Engines/Extensions/engine.rawTexture.js";
import type { WebGPUEngine } from "@babylonjs/core/Engines/webgpuEngine.js";
import { RawTexture2DArray } from "@babylonjs/core/Materials/Textures/rawTexture2DArray.js";
import type { Scene } from "@babylonjs/core/scene.js";
import {
    TEXTURE_CREATIONFLAG_STORAGE,
    TEXTURE_NEAREST_SAMPLINGMODE,
    TEXTUREFORMAT_RGBA_INTEGER,
    TEXTURETYPE_UNSIGNED_INTEGER,
} from "../../babylonConstants.js";
import { unlisted } from "../../babylonInternals.js";
import { isWrongSize } from "../../data/capacity.js";
import type { DataTexture } from "../DataTexture.js";
import { ComputeEvaluator } from "./ComputeEvaluator.js";
import { type Evaluator, Run } from "./Evaluator.js";
import { FragmentEvaluator } from "./FragmentEvaluator.js";
import { STATE_BLOCK_HEIGHT, STATE_BLOCK_WIDTH, STATE_LAYERS, STATE_ROW_ENTRIES } from "./state.glsl.js";

/** Half a megabyte, so that a game's usual ups and downs never resize the texture. */
const SPARE_ROWS = 4;
/** Frames for which it must have been too large before it shrinks, since a turn of the camera changes the need. */
const PATIENCE = 8;
const NO_ENTRIES = new Run();

/** The state of every particle that this frame's views list, and the pass that writes it. */
export class ParticleStates {
    /** Replaced when it is resized. */
    public texture!: RawTexture2DArray;
    private readonly evaluator: Evaluator;
    private rows = 0;
    /** The most that a view of this frame has asked for. */
    private wantedRows = 0;
    private oversizedFrames = 0;
    private hasRun = false;

    public constructor(
        private readonly scene: Scene,
        private readonly tables: readonly DataTexture[],
    ) {
        const engine = scene.getEngine();
        this.evaluator = engine.isWebGPU ? new ComputeEvaluator(engine as WebGPUEngine) : new FragmentEvaluator(scene);
        this.resize(1);
    }

    public get isReady(): boolean {
        return this.evaluator.isReady;
    }

    public startFrame(): void {
        this.oversizedFrames = isWrongSize(this.rows, this.wantedRows, SPARE_ROWS) ? this.oversizedFrames + 1 : 0;
        if (this.oversizedFrames > PATIENCE) {
            this.resize(2 * this.wantedRows + 1);
        }
        this.wantedRows = 0;
    }

    /** Makes room for this many rows of entries. What earlier views wrote may be lost, once they have been drawn. */
    public reserve(rows: number): void {
        this.wantedRows = Math.max(this.wantedRows, rows);
        if (rows > this.rows) {
            this.resize(Math.max(rows, Math.ceil(this.rows * 1.125)));
        }
    }

    /** Call once the tables are uploaded. */
    public evaluate(runs: readonly Run[], count: number): void {
        // A driver finishes a shader at its first use, which a preload should get over with.
        if (!this.hasRun && count === 0) {
            this.evaluator.evaluate(NO_ENTRIES, this.tables, this.texture);
        }
        this.hasRun = true;
        for (let index = 0; index < count; index++) {
            this.evaluator.evaluate(runs[index], this.tables, this.texture);
        }
    }

    public dispose(): void {
        this.evaluator.dispose();
        this.texture.dispose();
    }

    private resize(rows: number): void {
        this.rows = rows;
        this.texture?.dispose();
        this.texture = unlisted(
            this.scene,
            () =>
                new RawTexture2DArray(
                    null,
                    STATE_ROW_ENTRIES * STATE_BLOCK_WIDTH,
                    rows * STATE_BLOCK_HEIGHT,
                    STATE_LAYERS,
                    TEXTUREFORMAT_RGBA_INTEGER,
                    this.scene,
                    false,
                    false,
                    TEXTURE_NEAREST_SAMPLINGMODE,
                    TEXTURETYPE_UNSIGNED_INTEGER,
                    TEXTURE_CREATIONFLAG_STORAGE,
                ),
        );
        this.texture.name = "Kindling states";
    }
}
