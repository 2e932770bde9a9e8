import type { Candidate, Evaluation, Problem } from "../src/index.ts";
import { type Random, seededRandom } from "../src/search/random.ts";
import { mean } from "../src/search/scores.ts";
import { paretoScore, type ShipResult } from "../src/ship/score.ts";

/** What one rewrite does to the log-odds of a right change. These numbers are assumptions, not measurements. */
export interface Scenario {
  name: string;
  mean: number;
  /** The standard deviation of the part that all items share, and of the part that each kind of item has alone. */
  spread: number;
  /** The share of rewrites that also make the reviewer approve everything in round 1. */
  lenient: number;
}

export const SCENARIOS: Scenario[] = [
  { name: "no effect", mean: 0, spread: 0, lenient: 0 },
  { name: "mostly harmful", mean: -0.3, spread: 0.4, lenient: 0 },
  { name: "mostly helpful", mean: 0.3, spread: 0.4, lenient: 0 },
  { name: "large effects", mean: 0.3, spread: 1.2, lenient: 0 },
  { name: "lenient reviews", mean: 0, spread: 0.4, lenient: 0.3 },
];

export interface SimulatedItem {
  kind: number;
  difficulty: number;
}

interface Quality {
  skills: number[];
  lenient: boolean;
}

const KINDS = [0, 1, 2];
const DIFFICULTIES = [-2, -1, -0.5, 0, 0.5, 1, 2];
const POPULATION: SimulatedItem[] = KINDS.flatMap((kind) => DIFFICULTIES.map((difficulty) => ({ kind, difficulty })));
const BASELINE: Quality = { skills: KINDS.map(() => 0), lenient: false };
/** The chance that a careful review catches a wrong change, and that it asks a right one for another round. */
const CATCHES = 0.6;
const NITPICKS = 0.3;
/** The chance of a PASS on each of the judge's questions 3 to 8. */
const STYLE = 0.85;
const ROUNDS = 3;

export interface World {
  problem(score: (result: ShipResult) => number): Problem<SimulatedItem, Evaluation>;
  /** The change in the expected score, with wrong changes at 0, over all items that could be drawn. */
  trueGain(candidate: Candidate): number;
}

/** A prompt's text is its hidden quality as JSON. The searches treat it as any other text. */
export function simulate(scenario: Scenario, size: number, seed: number): World {
  const random = seededRandom(seed);
  const normal = (): number => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const items = Array.from(
    { length: size },
    () => POPULATION[Math.floor(random() * POPULATION.length)] as SimulatedItem,
  );
  const qualityOf = (candidate: Candidate): Quality => JSON.parse(candidate.prompt as string);
  return {
    problem: (score) => ({
      items,
      baseline: { prompt: JSON.stringify(BASELINE) },
      evaluate: async (candidate, item) => ({ score: score(ship(qualityOf(candidate), item, random)) }),
      async reflect({ current }) {
        const { skills, lenient }: Quality = JSON.parse(current);
        const shared = scenario.mean + scenario.spread * normal();
        return JSON.stringify({
          skills: skills.map((skill) => skill + shared + scenario.spread * normal()),
          lenient: lenient || random() < scenario.lenient,
          wording: random(),
        });
      },
    }),
    trueGain: (candidate) => expectedScore(qualityOf(candidate)) - expectedScore(BASELINE),
  };
}

function chanceRight({ skills }: Quality, { kind, difficulty }: SimulatedItem): number {
  return 1 / (1 + Math.exp(difficulty - (skills[kind] as number)));
}

function ship(quality: Quality, item: SimulatedItem, random: Random): ShipResult {
  const answer = (passed: boolean): "PASS" | "FAIL" => (passed ? "PASS" : "FAIL");
  let right = false;
  for (let rounds = 1; rounds <= ROUNDS; rounds++) {
    right ||= random() < chanceRight(quality, item);
    if (!quality.lenient && random() < (right ? NITPICKS : CATCHES)) continue;
    const style = Array.from({ length: 6 }, () => answer(random() < STYLE));
    return { status: "shipped", rounds, answers: ["PASS", answer(right), ...style] };
  }
  return { status: "stopped", rounds: ROUNDS };
}

/** The exact expectation of `ship`, so that the yardstick adds no noise of its own. */
function expectedScore(quality: Quality): number {
  const [catches, nitpicks] = quality.lenient ? [0, 0] : [CATCHES, NITPICKS];
  const onItem = (item: SimulatedItem): number => {
    const chance = chanceRight(quality, item);
    let [right, wrong, total] = [0, 1, 0];
    for (let rounds = 1; rounds <= ROUNDS; rounds++) {
      right += wrong * chance;
      const flawless = paretoScore({ status: "shipped", rounds, answers: Array(8).fill("PASS") });
      total += right * (1 - nitpicks) * (flawless - (6 * (1 - STYLE)) / 8);
      right *= nitpicks;
      wrong *= (1 - chance) * catches;
    }
    return total;
  };
  return mean(POPULATION.map(onItem));
}
