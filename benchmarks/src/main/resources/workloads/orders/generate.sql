-- Multi-channel orders over the 90 days from 2024-01-01.
WITH drawn AS (
  SELECT
    i,
    90 * (i + draw(i, 0)) / $rows AS days,
    skewed(draw(i, 1), 2000, 5) AS merchant,
    skewed(draw(i, 2), ceil($rows / 10), 1 + $rows / 10000) AS customer,
    pick(draw(i, 3), [0.38, 0.73, 0.85], ['mobile', 'web', 'pos', 'marketplace']) AS channel,
    pick(draw(i, 4), [0.24, 0.54, 0.77, 0.90, 0.97], [1, 2, 3, 4, 5, 6]) AS item_count,
    pick(draw(i, 5), [0.10, 0.28, 0.53, 0.76, 0.91], [0, 1, 2, 3, 4, 5]) AS tag_count
  FROM range($first, $last) AS numbers(i)
), shaped AS (
  SELECT
    *,
    -- Busy evenings and quiet nights. Rows arrive up to a minute late, marketplaces' up to 2 hours.
    days - 0.7 * (cos(2 * pi() * (days + 1 / 12)) - cos(pi() / 6)) / (2 * pi()) AS nominal_days,
    -- Most of a customer's orders go to one city.
    skewed(if(draw(i, 6) < 0.9, draw(customer, 63), draw(i, 7)), 1000, 8) * 617 % 1000 AS city,
    list_transform(range(item_count), lambda k: skewed(draw(i, 20 + k), 40, 2)) AS dishes,
    list_transform(range(tag_count), lambda k: skewed(draw(i, 30 + k), 5000, 10) * 1931 % 5000) AS tag_ids
  FROM drawn
), priced AS (
  SELECT
    *,
    round(list_sum(list_transform(dishes, lambda dish: 350 + dish * 577 % 1500))
          * (0.8 + 0.6 * draw(merchant, 62)) / pow(1 - draw(i, 8), 0.3))::BIGINT AS cents,
    pick(draw(i, 9), [0.70, 0.82, 0.93, 0.98], [0, 5, 10, 20, 50]) AS percent_off
  FROM shaped
)
SELECT
  strftime(
    make_timestamp_ms(1704067200000 + abs(
      floor(nominal_days * 86400000 - draw(i, 10) * if(channel = 'marketplace', 7200000, 60000))::BIGINT)),
    '%Y-%m-%dT%H:%M:%S.%gZ') AS created_at,
  printf('ord-%016x', hash(i + 1)) AS order_id,
  'm' || digits((merchant * 773 + 91) % 2000, 4) AS merchant_id,
  printf('c%08x', (customer + 1) * 2654435761 % 4294967296) AS customer_id,
  channel,
  if(channel = 'marketplace',
     pick(draw(i, 11), [0.45, 0.75, 0.93], ['amazon', 'shopee', 'lazada', 'ebay']), NULL) AS marketplace_id,
  pick(draw(i, 12), [0.55, 0.73, 0.86, 0.95], ['card', 'paypal', 'alipay', 'cod', 'voucher']) AS payment_method,
  pick(draw(i, 13), [0.78, 0.87, 0.92, 0.97], ['delivered', 'shipped', 'paid', 'cancelled', 'refunded']) AS status,
  ['US', 'DE', 'GB', 'IT', 'FR', 'JP', 'BR', 'IN', 'ES', 'CA', 'AU', 'NL', 'SG', 'MX', 'ID', 'PL', 'SE',
   'TH', 'KR', 'MY', 'CH', 'PH', 'VN', 'AT', 'PT'][1 + skewed(draw(city, 61), 25, 2)] AS country,
  ['Ash', 'Bel', 'Cor', 'Dun', 'El', 'Fal', 'Gran', 'Hol', 'Mar', 'Ros'][1 + city // 100]
    || ['a', 'en', 'i', 'ing', 'le', 'o', 'ers', 'an', 'y', 'el'][1 + city // 10 % 10]
    || ['bury', 'dale', 'field', 'ford', 'haven', 'mouth', 'port', 'stad', 'ton', 'ville'][1 + city % 10] AS city,
  cents / 100 AS subtotal,
  (cents * percent_off // 100) / 100 AS discount,
  (cents - cents * percent_off // 100) / 100 AS total,
  item_count + floor(pow(draw(i, 14), 6) * 10)::BIGINT AS quantity,
  list_transform(dishes, lambda dish: [
    'pizza', 'espresso', 'tiramisu', 'lasagna', 'water', 'bruschetta', 'carbonara', 'gelato', 'cappuccino',
    'risotto', 'chianti', 'focaccia', 'caprese', 'gnocchi', 'lemonade', 'ravioli', 'panna cotta', 'calzone',
    'prosecco', 'minestrone', 'arancini', 'cannoli', 'tagliatelle', 'beer', 'carpaccio', 'ossobuco', 'polenta',
    'limoncello', 'tortellini', 'affogato', 'saltimbocca', 'olives', 'panzanella', 'grappa', 'burrata',
    'biscotti', 'frittata', 'negroni', 'semifreddo', 'zabaglione'][1 + dish]) AS items,
  list_transform(tag_ids, lambda tag:
    ['promo', 'diet', 'gift', 'source', 'segment', 'delivery', 'coupon'][1 + tag % 7] || '-' || digits(tag, 4)) AS tags
FROM priced
ORDER BY i;
