import { atLeast, atMost, bareNode, type Contender, measure, type Row, time } from "../harness/index.js";
import { demo, type Framework } from "./cli/programs.js";

const call = ["greet", "--name", "Ada", "--times", "2", "--loud"];

/** Start, parse three options and print JSON, with 1 command declared and with 1,000. */
export default async function* startUp(): AsyncIterable<Row> {
  for (const size of [1, 1000]) {
    const contender = (framework: Framework, ...extra: string[]): Contender => ({
      command: [...demo(framework, size), ...call, ...extra],
      expect: /^\{\s*"name": ?"Ada",\s*"times": ?2,\s*"loud": ?true\s*\}\s*$/,
    });
    const { bare, kit, ...peers } = await measure(
      {
        bare: bareNode,
        kit: contender("kit"),
        Stricli: contender("Stricli"),
        Commander: contender("Commander"),
        incur: contender("incur", "--json"),
      },
      { runs: 51 },
    );
    const above = ({ ms }: { ms: number }) => ms - bare.ms;
    const commands = size === 1 ? "1 command" : "1,000 commands";
    yield {
      work: `${commands}: time above a bare Node (${time(bare.ms)})`,
      ours: time(above(kit)),
      peers: Object.entries(peers)
        .map(([name, peer]) => `${name} ${time(above(peer))}`)
        .join(", "),
      target: atMost(above(kit) / above(peers.Stricli), 0.5, "× Stricli's"),
    };
    yield {
      work: `${commands}: whole process`,
      ours: time(kit.ms),
      peers: `incur ${time(peers.incur.ms)}`,
      target: atLeast(peers.incur.ms / kit.ms, 3, "× faster"),
    };
  }
}
