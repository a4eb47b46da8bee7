// The parser's build without Node's modules, which it would only use for features that are off here.
declare module "yargs-parser/browser" {
  import parser from "yargs-parser";
  export default parser;
}
