// Holds the table's script to the syntax and the browser interfaces of Chromium 68.
import { createRequire } from "node:module";

const require = createRequire(`${process.env.LINTERS}/`);
const { api, javascript } = require("@mdn/browser-compat-data");

// The plugin cannot see a method of a value, such as `list.at(-1)`, so ban each name that only later versions have.
const isOld = (feature) =>
  [feature.__compat?.support.chrome].flat().some((each) => parseFloat(`${each?.version_added}`.replace("≤", "")) <= 68);
const membersOf = (owners) => owners.flatMap((owner) => Object.entries(owner)).filter(([name]) => /^[a-z]+$/i.test(name));
const everyOwner = [...Object.values(api), ...Object.values(javascript.builtins)];
const old = new Set(membersOf(everyOwner).filter(([, feature]) => isOld(feature)).map(([name]) => name));
const owners = [api.Element, api.HTMLElement, api.Node, api.Document, ...Object.values(javascript.builtins)];
const late = new Set(membersOf(owners).map(([name]) => name).filter((name) => !old.has(name)));

export default [
  {
    languageOptions: { ecmaVersion: 2018, sourceType: "script", globals: require("globals").browser },
    plugins: { compat: require("eslint-plugin-compat") },
    settings: { browsers: ["chrome 68"], lintAllEsApis: true },
    rules: {
      "compat/compat": "error",
      "no-undef": "error",
      "no-restricted-properties": ["error", ...[...late].map((property) => ({ property }))],
    },
  },
];
