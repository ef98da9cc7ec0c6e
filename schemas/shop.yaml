# yaml-language-server: $schema=domain.schema.json
# The words of the sample kitchen shop: nldb demo shop
version: 1
today: 2025-12-18
fiscal_year_starts: April

tables:
  customers: [shopper, client]
  employees: [staff member]

columns:
  products.price: {unit: dollar}
  orders.total: {unit: dollar}

values:
  customers.country:
    Europe, European: [United Kingdom, Germany, France, Spain, Sweden]
  orders.status:
    open: [pending, shipped]

verbs:
  look after: {subject: customers.support_rep_id, object: customers}
  report to: {subject: employees, object: employees.manager_id}

adjectives:
  pricey/affordable: products.price
  churned: customers with no orders in the last 12 months

definitions:
  revenue: >
    = sum(order_lines.quantity * order_lines.unit_price
    where orders.status in ('delivered', 'shipped'))
  VIP: = customers where revenue > 5000
  trade account: = customers where company is not empty
  stock value: = sum(products.price * products.stock)
  basket size: = sum(order_lines.quantity) / count(distinct order_lines.order_id)

examples:
  - ask: how many churned customers are there
    means: how many customers have no orders in the last 12 months
  - ask: revenue in 2024
    means: >
      = sum(orders.total where status in ('delivered', 'shipped')
      and order_date >= '2024-01-01' and order_date <= '2024-12-31')
  - revenue by category
  - VIPs in Europe
  - stock value by category
  - how many open orders are there
