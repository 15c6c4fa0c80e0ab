import { generateShaders } from "./generate.js";

await generateShaders();
