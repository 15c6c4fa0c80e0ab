export * from "./src/index.js";
export { type CampfireOptions, CreateCampfire } from "./effects/campfire.js";
export { CreateEmbers, type EmbersOptions } from "./effects/embers.js";
export { CreateSmoke, type SmokeOptions } from "./effects/smoke.js";
