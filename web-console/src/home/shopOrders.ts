// Made-up orders of a web shop, with enough rows and enough pattern in them to be worth exploring.

const DAY = 86_400_000;
const DAYS = 90;
const ORDERS_A_DAY = 1100;

const PRICES = { coffee: 14.5, tea: 8.9, mug: 12, filters: 4.2, grinder: 79, kettle: 54, scale: 32, cocoa: 7.5 };
const PRODUCTS = Object.keys(PRICES) as (keyof typeof PRICES)[];
const COUNTRIES = ['Germany', 'France', 'Italy', 'Spain', 'Netherlands', 'Poland', 'Sweden', 'Portugal', 'Ireland'];
const CHANNELS = ['search', 'direct', 'newsletter', 'social', 'partner'];
const DEVICES = ['phone', 'desktop', 'tablet'];
const PAYMENTS = ['card', 'wallet', 'transfer', 'invoice'];

/** The same numbers every time, by Park and Miller's rule. */
function seededRandom(): () => number {
  let state = 20_250_301;
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}

/** JSON lines for the days up to yesterday. Sales grow, dip at weekends, and come more and more from social media. */
export function shopOrders(): string {
  const random = seededRandom();
  const pick = <T>(values: T[]): T => values[Math.floor(random() ** 1.8 * values.length)] as T;
  const firstDay = Math.floor(Date.now() / DAY) - DAYS;
  const lines = [];
  for (let day = 0; day < DAYS; day++) {
    const midnight = (firstDay + day) * DAY;
    const weekday = [0.72, 1.1, 1.08, 1.04, 1.02, 0.95, 0.68][new Date(midnight).getUTCDay()] ?? 1;
    const count = ORDERS_A_DAY * weekday * (0.75 + (0.5 * day) / DAYS) * (0.92 + 0.16 * random());
    for (let order = 0; order < count; order++) {
      const products = Array.from({ length: 1 + Math.floor(random() ** 2 * 4) }, () => pick(PRODUCTS));
      lines.push({
        time: new Date(midnight + Math.floor(((random() + random() + random()) * DAY) / 3000) * 1000),
        country: pick(COUNTRIES),
        channel: random() < (0.35 * day) / DAYS ? 'social' : pick(CHANNELS),
        products,
        device: pick(DEVICES),
        payment: pick(PAYMENTS),
        coupon: random() < 0.2 ? pick(['WELCOME', 'REFILL', 'FRIEND']) : null,
        items: products.length,
        revenue: Math.round(100 * products.reduce((sum, product) => sum + PRICES[product], 0)) / 100,
      });
    }
  }
  return lines.map((line) => JSON.stringify(line)).join('\n');
}
