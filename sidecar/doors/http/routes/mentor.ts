import { z } from "zod";
import type { Services } from "../../../app/services.js";
import { agent } from "../../../clerk/callers.js";
import { type Route, route } from "../route.js";
import { roundSchema } from "./rounds.js";

/** Whichever token is used here, the caller can reach only the consultations that were begun here. */
const CONSULTING = agent("mentor");

export const mentorRoutes = ({ clerk }: Services): Route[] => [
  route({
    method: "post",
    path: "/api/mentor",
    summary: "Put one question to the mentor: its preflight, or with go, its advice. The mentor token is enough",
    body: z.strictObject({ question: z.string(), go: z.boolean().optional() }),
    gives: roundSchema,
    async handle({ body, context }) {
      const { id } = await clerk.convene(
        { procedure: "mentor", agenda: body.question, go: body.go, no_pause: true },
        CONSULTING,
      );
      return clerk.atRest(id, CONSULTING, context.req.raw.signal);
    },
  }),
  route({
    method: "post",
    path: "/api/mentor/:id/go",
    summary: "Confirm a consultation's preflight, and get the advice",
    gives: roundSchema,
    async handle({ id, context }) {
      await clerk.command(id, { type: "go", no_pause: true }, CONSULTING);
      return clerk.atRest(id, CONSULTING, context.req.raw.signal);
    },
  }),
];
