const TRACKING_PARAMETER = /^(utm_|at_|ns_|maca$|ref$|fbclid$|traffic_source$)/i;

export function withoutTracking(link: string): string {
  const url = new URL(link);
  for (const name of [...url.searchParams.keys()]) if (TRACKING_PARAMETER.test(name)) url.searchParams.delete(name);
  return url.href;
}
