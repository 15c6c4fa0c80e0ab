import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";
import type { PinTarget } from "../definition/pin.js";
import { Pin } from "./Pin.js";
import { zeros } from "./zeros.js";

export interface Pinning {
    /** Each once. */
    pinTargets: readonly PinTarget[];
    /** Those that particles are born on. */
    surfaces: readonly Node[];
    /** Whether every layer has a pin. */
    isCentred: boolean;
}

const low = new Vector3();
const high = new Vector3();

/** The places that an effect's layers are tied to. When every layer is, the effect stands at their centre. */
export class PinSet {
    public pins: Pin[] = [];
    /** Metres from the centre to the farthest. */
    public spread = 0;
    /** The node's matrix, moved to the centre if need be. In full precision, which a Babylon matrix may not have. */
    public readonly centred = zeros(16);
    public isCentred = false;
    /** Whether a mesh that particles are born on has no usable place. */
    public isAnyNowhere = false;
    private owner = Matrix.IdentityReadOnly as Matrix;

    public get isAnyLost(): boolean {
        for (let index = 0; index < this.pins.length; index++) {
            if (this.pins[index].isLost) {
                return true;
            }
        }
        return false;
    }

    public get(target: PinTarget): Pin {
        return this.pins.find((pin) => pin.target === target)!;
    }

    public configure({ pinTargets, surfaces, isCentred }: Pinning): void {
        this.isCentred = isCentred;
        this.pins = pinTargets.map((target) => this.get(target) ?? new Pin(target));
        this.pins.forEach((pin) => (pin.isSurface = surfaces.includes(pin.target as Node)));
        this.spread = 0;
        this.isAnyNowhere = false;
        if (this.pins.length > 0) {
            this.read(this.owner);
            this.commit();
        }
    }

    /** Finds where the pins are now, and returns whether any has moved. */
    public read(owner: Matrix): boolean {
        let hasMoved = false;
        let radius = 0;
        this.owner = owner;
        this.isAnyNowhere = false;
        for (let index = 0; index < this.pins.length; index++) {
            const pin = this.pins[index];
            pin.read(owner);
            this.isAnyNowhere ||= pin.isSurface && pin.isNowhere;
            hasMoved ||= !pin.latest.equals(pin.position) || (pin.isSurface && pin.hasTurned);
            radius = Math.max(radius, pin.radius);
            if (index === 0) {
                high.copyFrom(low.copyFrom(pin.latest));
            }
            low.minimizeInPlace(pin.latest);
            high.maximizeInPlace(pin.latest);
        }
        for (let index = 0; index < 16; index++) {
            this.centred[index] = owner.m[index];
        }
        if (this.isCentred) {
            this.centred[12] = (low.x + high.x) / 2;
            this.centred[13] = (low.y + high.y) / 2;
            this.centred[14] = (low.z + high.z) / 2;
        }
        const x = Math.max(high.x - this.centred[12], this.centred[12] - low.x);
        const y = Math.max(high.y - this.centred[13], this.centred[13] - low.y);
        const z = Math.max(high.z - this.centred[14], this.centred[14] - low.z);
        this.spread = Math.sqrt(x * x + y * y + z * z) + radius;
        return hasMoved;
    }

    public commit(): void {
        for (let index = 0; index < this.pins.length; index++) {
            this.pins[index].commit();
        }
    }
}
