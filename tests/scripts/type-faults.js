/** tsc checks whatever a checked file imports, so its findings in the exempt files are dropped afterwards. */
export function typeFaults({ status, stdout, stderr }, exempt) {
  const findings = `${stdout}${stderr}`.split(/\r?\n(?=\S)/).filter((finding) => finding.trim());
  if (status !== 0 && findings.length === 0) return ["tsc did not run."];
  return findings.filter((finding) => !exempt.some((name) => finding.startsWith(`${name}(`)));
}
