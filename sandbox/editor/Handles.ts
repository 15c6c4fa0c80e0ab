import "@babylonjs/core/Culling/ray.js";
import { Plane } from "@babylonjs/core/Maths/math.plane.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { byId, h, onArrows, onDrag, tidy } from "../dom.js";
import { type End, endsOf } from "../ends.js";
import type { Preview } from "../preview/Preview.js";
import type { Work } from "../Work.js";

/** Buttons over the ends of bolts, which move them across the view. */
export class Handles {
    private readonly root = byId("handles");
    private ends: End[] = [];

    public constructor(
        private readonly work: Work,
        private readonly preview: Preview,
    ) {
        work.onChangedObservable.add(() => this.refresh());
        preview.scene.onAfterRenderObservable.add(() => this.place());
        this.refresh();
    }

    private toWorld({ isOffset }: End): Matrix {
        return isOffset ? this.preview.worldMatrix : Matrix.Identity();
    }

    private pointOf(end: End): Vector3 {
        return Vector3.TransformCoordinates(Vector3.FromArray(end.point), this.toWorld(end));
    }

    private move(end: End, world: Vector3): void {
        const point = Vector3.TransformCoordinates(world, this.toWorld(end).clone().invert()).asArray().map(tidy);
        this.work.edit(end.path, end.isOffset ? { offset: point } : point);
    }

    private refresh(): void {
        this.ends = this.preview.isDemo ? [] : endsOf(this.work.draft.file);
        if (this.ends.length !== this.root.children.length) {
            this.root.replaceChildren(...this.ends.map(({ label }, index) => this.handle(label, index)));
        }
    }

    private handle(label: string, index: number): HTMLElement {
        const { scene } = this.preview;
        const camera = scene.activeCamera!;
        const handle = h("button", { type: "button", ariaLabel: label, title: label });
        const drag = ({ clientX, clientY }: PointerEvent): void => {
            const { left, top } = this.root.getBoundingClientRect();
            const ray = scene.createPickingRay(clientX - left, clientY - top, null, camera);
            const distance = ray.intersectsPlane(
                Plane.FromPositionAndNormal(this.pointOf(this.ends[index]), camera.getDirection(Vector3.Forward())),
            );
            this.move(this.ends[index], ray.origin.add(ray.direction.scale(distance ?? 0)));
        };
        // The form shows the same numbers.
        onDrag(handle, drag, () =>
            addEventListener("pointerup", () => this.work.onChangedObservable.notifyObservers(true), { once: true }),
        );
        onArrows(handle, (right, up) => {
            this.move(
                this.ends[index],
                this.pointOf(this.ends[index]).add(camera.getDirection(new Vector3(right, up, 0)).scale(0.05)),
            );
            this.work.onChangedObservable.notifyObservers(true);
        });
        return handle;
    }

    private place(): void {
        this.ends.forEach((end, index) => {
            const { x, y, z } = Vector3.TransformCoordinates(
                this.pointOf(end),
                this.preview.scene.getTransformMatrix(),
            );
            Object.assign((this.root.children[index] as HTMLElement).style, {
                left: `${50 + 50 * x}%`,
                top: `${50 - 50 * y}%`,
                visibility: Math.abs(z) < 1 ? "" : "hidden",
            });
        });
    }
}
