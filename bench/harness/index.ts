export { bareNode, type Contender, type Measurement, type Method, measure, median, startOnce } from "./measure.js";
export { node24 } from "./node24.js";
export { cleanEnv, root, scratch } from "./places.js";
export { atLeast, atMost, megabytes, type Row, type Suite, type Target, time } from "./table.js";
