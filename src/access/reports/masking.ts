const CREDENTIAL = '[credential]';

/** Each is a pattern and what replaces it, the most specific first. */
const MASKS: readonly (readonly [RegExp, string])[] = [
  [/-----BEGIN [A-Z ]*PRIVATE KEY-----.*?(-----END [A-Z ]*PRIVATE KEY-----|$)/gs, CREDENTIAL],
  [/(?<=:\/\/)[^\s/@]+@/g, `${CREDENTIAL}@`],
  [/\b(Bearer|Basic)\s+(?=[\w.~+/=-]*[\d=._])[\w.~+/=-]{8,}/gi, `$1 ${CREDENTIAL}`],
  [
    /(?<=(?:key|token|secret|password|passwd|pwd|cookie|link|[?&]code)["']?\s{0,3}[=:]\s{0,3})("[^"]+"|'[^']+'|[^\s&,;"']+)/gi,
    CREDENTIAL,
  ],
  [/\b(?:wm(?:[ar]t)?|[srp]k|whsec|gh[opsur]|github_pat|xox[abps])[_-][\w-]{12,}/g, CREDENTIAL],
  [/\beyJ[\w-]+\.[\w-]+\.[\w-]*|\b(?:AKIA|ASIA)[A-Z\d]{16}\b|\bAIza[\w-]{35}|\b[\da-f]{32,}\b/g, CREDENTIAL],
  [/[\p{L}\p{N}._%+'-]{1,64}(?:@|%40)[\p{L}\p{N}-]+(?:\.[\p{L}\p{N}-]+)+/gu, '[email]'],
];

/** Takes out what looks like a credential or an e-mail address. */
export function maskSecrets(text: string): string {
  return MASKS.reduce((masked, [pattern, replacement]) => masked.replace(pattern, replacement), text);
}
