// The helpers that other tests lean on must fail when there is nothing to check.
import { CreateElectricity } from "../../index.js";
import { living, useNullScene } from "../support/nullScene.js";
import { expectNear, Picture } from "../support/picture.js";
import { eventually } from "../support/sandboxPage.js";

const world = useNullScene();
const pictureOf = (...reds) => new Picture(Buffer.from(reds.flatMap((red) => [red, 0, 0, 255])).toString("base64"));

test.each([
    [NaN, NaN],
    [NaN, 0],
    [null, 0],
    [[], []],
    [[undefined], [undefined]],
    [-Infinity, -Infinity],
    [[1, 2], [1]],
    [1.6, 1],
])("%p is not near %p", (actual, expected) => {
    expect(() => expectNear(actual, expected, 0.5)).toThrow();
});

test("two blank pictures, or no pixels of any, cannot be compared", () => {
    const [blank, drawn] = [pictureOf(9, 9, 9, 9), pictureOf(9, 9, 9, 50)];
    expect([drawn.maxDifference(drawn), blank.maxDifference(drawn)]).toEqual([0, 41]);
    expect(() => blank.countDiffering(blank, 0)).toThrow("blank");
    expect(() => drawn.maxDifference(drawn, ({ y }) => y > 0)).toThrow("blank");
    expect(() => drawn.maxDifference(drawn, () => false)).toThrow("blank");
    expect(() => drawn.at(NaN, 0)).toThrow("outside the picture");
});

test("a wait that runs out fails", async () => {
    await expect(eventually(() => "", Boolean, 10)).rejects.toThrow("still does not pass");
});

test("the records of an effect with a bolt must add up to its count", () => {
    const arc = CreateElectricity("arc", {}, world.scene);
    world.play(1);
    expect(living(arc).length).toBeGreaterThan(1);
    expect(() => living({ effect: arc.effect, particleCount: arc.particleCount + 1 })).toThrow();
});
