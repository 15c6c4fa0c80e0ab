/** The core's public names. Prefabs in effects/ are built from these alone. */
export type { Curve, CurveKey, CurveWrap, KeyedCurve, Ranged } from "./curves/curve.js";
export type { CustomData, Gradient } from "./definition/curveSchemas.js";
export type { LayerDefinition } from "./definition/layer.js";
export { LIMITS } from "./definition/limits.js";
export type { Look } from "./definition/Look.js";
export type { Shape } from "./definition/shape.js";
export type { ColorValue, Vector2Value, Vector3Value } from "./definition/values.js";
export { emberLook } from "./looks/ember.js";
export { flameLook } from "./looks/flame.js";
export { DefineCardPart, DefinePart, type Part } from "./looks/part.js";
export { smokeLook } from "./looks/smoke.js";
export { type Bloom, type BloomOptions, EnableBloom } from "./scene/bloom.js";
export type { CommonOptions, VfxDefinition } from "./scene/definition.js";
export { CreateVfx, DefinePrefab, type OptionsOf, type Prefab } from "./scene/factories.js";
export { Vfx } from "./scene/Vfx.js";
export { GetVfxSystem, type VfxStats, type VfxSystem } from "./scene/VfxSystem.js";
export type { Simulation } from "./simulation/LayerSimulation.js";
export { ParticleSystemSimulation } from "./simulation/ParticleSystemSimulation.js";
