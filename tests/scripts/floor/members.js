// An ESLint rule for what the plugins cannot see without types, such as `form.requestSubmit()`.
// A name is a fault if the floor lacks it on everything that has it.
import { createRequire } from "node:module";
import browserslist from "browserslist";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
const floor = browserslist().map((each) => each.replace("ios_saf", "safari_ios").split(" "));
const number = (version) => Number.parseFloat(String(version).replace("≤", ""));

export const isOnTheFloor = ({ __compat: { support } }) =>
  floor.every(([browser, version]) =>
    [support[browser]].flat().some((each) => !each.flags && number(each.version_added) <= number(version)),
  );

// Our own objects share names, such as `move` and `show`, with things that no page of ours touches.
const IN_USE =
  /^((HTML\w*)?Element|Document|Navigator|Crypto|Array|String|Object|Promise|Map|Set|RegExp|Math|Number|JSON)$/;
const known = new Set(["show"]);
const lacking = new Map();
for (const [path, owners] of Object.entries({ api: data.api, "javascript.builtins": data.javascript.builtins })) {
  for (const [owner, members] of Object.entries(owners)) {
    for (const [key, member] of Object.entries(members).filter(([, each]) => each.__compat)) {
      const isStatic = key.endsWith("_static");
      const name = isStatic ? `${owner}.${key.replace("_static", "")}` : key;
      if (isOnTheFloor(member)) known.add(name);
      else if ((isStatic || IN_USE.test(owner)) && !lacking.has(name)) lacking.set(name, `${path}.${owner}.${key}`);
    }
  }
}

export const members = {
  create: (context) => ({
    // `thing.method?.()` asks first.
    "CallExpression[optional=false] > MemberExpression.callee[computed=false]"(node) {
      const names = [`${node.object.name}.${node.property.name}`, node.property.name];
      const name = names.find((each) => lacking.has(each) || known.has(each));
      if (name && !known.has(name)) context.report({ node, message: `too new (featureId: ${lacking.get(name)})` });
    },
  }),
};
