import { KitError } from "@kit/contract";
import type { Signature, Slot } from "./slots.js";
import { type Found, sourceOrder } from "./sources.js";
import { classOf } from "./value-fault.js";
import { checkValue } from "./values.js";

/**
 * Holds a call to its exclusive sets. A member from a stronger source displaces one from a weaker, which is taken out
 * of `given`; two from the same source are a fault. A flag that is turned off counts as not given.
 */
export function settleExclusive({ exclusive, slots }: Signature, given: Map<Slot, Found>, faults: KitError[]): void {
  for (const { keys, required } of exclusive) {
    const members = keys.map((key) => slots.get(key) as Slot);
    const present = members.flatMap((slot) => {
      const found = given.get(slot);
      const off = slot.option.type === "flag" && checkValue(slot.option, found?.raw, undefined) === false;
      return found && !off ? { slot, found, rank: sourceOrder.indexOf(found.source) } : [];
    });
    const strongest = Math.min(...present.map(({ rank }) => rank));
    for (const { slot, rank } of present) if (rank > strongest) given.delete(slot);
    const rivals = present.filter(({ rank }) => rank === strongest);
    const second = rivals[1];
    if (second) {
      const names = rivals.map(({ slot, found }) => found.variable ?? slot.label).join(" and ");
      const place = second.found.file ? ` (in ${second.found.file})` : "";
      const about = { class: classOf(second.found), argument: second.slot.label };
      faults.push(new KitError("EXCLUSIVE_OPTIONS", `${names} cannot be given together${place}`, about));
    } else if (required && rivals.length === 0) {
      const labels = members.map(({ label }) => label);
      faults.push(new KitError("MISSING_OPTION", `One of ${labels.join(", ")} is required`, { argument: labels[0] }));
    }
  }
}
