import "@babylonjs/core/Lights/Shadows/shadowGeneratorSceneComponent.js";
import { ArcRotateCamera } from "@babylonjs/core/Cameras/arcRotateCamera.js";
import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import { HemisphericLight } from "@babylonjs/core/Lights/hemisphericLight.js";
import { PointLight } from "@babylonjs/core/Lights/pointLight.js";
import { ShadowGenerator } from "@babylonjs/core/Lights/Shadows/shadowGenerator.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { Scene } from "@babylonjs/core/scene.js";
import * as props from "./props.js";
import { makeUnlit, paintSky, skyDome, stars } from "./sky.js";

const HOURS = {
    night: {
        horizon: "#243a5e",
        zenith: "#070b1e",
        ambient: "#1e2c55",
        bounce: "#10131f",
        sun: "#1c2c52",
        fire: 1.9,
        fog: 0.038,
    },
    dusk: {
        horizon: "#8a6a70",
        zenith: "#1c2450",
        ambient: "#4a4468",
        bounce: "#1c1826",
        sun: "#5a3a30",
        fire: 1.4,
        fog: 0.004,
    },
    day: {
        horizon: "#d3e8f5",
        zenith: "#62a5ee",
        ambient: "#8f9fb5",
        bounce: "#55584a",
        sun: "#b8ac8c",
        fire: 0.45,
        fog: 0.018,
    },
};

export type Hour = keyof typeof HOURS;

function merge(parts: Mesh[]): Mesh {
    return Mesh.MergeMeshes(parts, true, true)!;
}

/** A clearing in a pine wood, with a ring of stones at the origin for a fire. It holds no effect itself. */
export class Camp {
    public readonly camera = new ArcRotateCamera("camera", -1.5, 0, 0, Vector3.Zero());
    private readonly ambient = new HemisphericLight("ambient", Vector3.Up());
    public readonly sun = new DirectionalLight("sun", new Vector3(0.5, -0.75, -0.35));
    private readonly firelight = new PointLight("firelight", new Vector3(0, 0.62, 0));
    public readonly dome = skyDome();
    /** The fireplace, and the wood around it. */
    public readonly hearth: Mesh[];
    public readonly wood: Mesh[];
    private readonly stars = stars();
    private readonly shadows: ShadowGenerator;
    private hour: Hour = "night";

    /** The scene must be the one created last. */
    public constructor(private readonly scene: Scene) {
        this.camera.minZ = 0.05;
        this.camera.maxZ = 200;
        this.firelight.range = 5.6;
        this.firelight.shadowMaxZ = 8;
        scene.fogMode = Scene.FOGMODE_EXP2;

        const casters = merge([...props.hearth(), ...props.firewood()]);
        const seats = merge([...props.stones(), ...props.seats()]);
        const rest = merge([props.ground(), ...props.grass(), ...props.pines()]);
        const material = new StandardMaterial("camp");
        material.specularColor = Color3.Black();
        casters.material = seats.material = rest.material = material;
        this.hearth = [casters, makeUnlit(merge(props.coals()))];
        this.wood = [rest, seats];

        const shadows = (this.shadows = new ShadowGenerator(1024, this.firelight));
        shadows.usePoissonSampling = true;
        shadows.darkness = 0.3;
        shadows.addShadowCaster(casters).addShadowCaster(seats);
        rest.receiveShadows = true;
        // Nothing here moves, so the shadows are drawn once.
        scene.executeWhenReady(() => (shadows.getShadowMap()!.refreshRate = 0));
        this.setHour("night");
        this.lookAt();
    }

    /** The angle from straight above, the distance, and the height of the point looked at. */
    public lookAt([beta, radius, height] = [1.4, 4.4, 1.22]): void {
        this.camera.target.set(0, height, 0);
        Object.assign(this.camera, { beta, radius });
    }

    public showHearth(isShown: boolean): void {
        this.hearth.forEach((mesh) => (mesh.isVisible = isShown));
        this.shadows.getShadowMap()!.resetRefreshCounter();
    }

    public setHour(hour: Hour): void {
        const { horizon, zenith, ambient, bounce, sun, fog } = HOURS[hour];
        this.hour = hour;
        this.ambient.diffuse = Color3.FromHexString(ambient);
        this.ambient.groundColor = Color3.FromHexString(bounce);
        this.sun.diffuse = Color3.FromHexString(sun);
        this.scene.fogColor = Color3.FromHexString(horizon);
        this.scene.fogDensity = fog;
        this.stars.setEnabled(hour === "night" && this.dome.isEnabled());
        paintSky(this.dome, this.scene.fogColor, Color3.FromHexString(zenith));
    }

    /** Lights the camp as its fire would. `strength` is 1 for a campfire. */
    public shine(strength: number, hex = "#ff8521"): void {
        this.firelight.diffuse.fromHexString(hex);
        this.firelight.intensity = HOURS[this.hour].fire * strength;
    }
}
