import type { VNode } from "preact";

/** The sword in the silicon, drawn about the origin. The blade lifts when the mark is drawn anew. */
export function Mark(): VNode {
  return (
    <g class="mark">
      <g class="sword">
        <path class="blade" d="M-2.6-11h5.2V12h-5.2Z" />
        <path class="hilt" d="M-9-12.5q9 2.5 18 0M0-12v-8" />
        <circle cy="-22.5" r="2.4" />
      </g>
      <path class="pins" d="M-10 10h-5M-10 15h-9M-10 20h-5M10 10h5M10 15h9M10 20h5" />
      <rect class="stone" x="-10" y="6" width="20" height="18" rx="3" />
      <circle class="spark" cy="15" r="2.6" />
    </g>
  );
}

export const Logo = (): VNode => (
  <svg class="logo" viewBox="-22 -28 44 56" aria-hidden="true">
    <Mark />
  </svg>
);
