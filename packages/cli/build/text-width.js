// Stands in for string-width throughout the bundle. The library sets up Unicode tables as it loads and splits even plain
// text into graphemes, which was most of the time that --help took.
export default function textWidth(text) {
  return /^[ -~\n]*$/.test(text) ? text.replaceAll("\n", "").length : require("string-width").default(text);
}
