import { main } from "../terminal/main.js";
import { kit } from "./kit.js";

void main(kit);
