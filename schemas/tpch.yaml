# yaml-language-server: $schema=domain.schema.json
# For the TPC-H tables as Trino's tpch connector names them. It declares no keys.
version: 1
today: 1998-08-02  # the day of the last order

tables:
  lineitem: {name: line item, date: shipdate}
  partsupp: {name: part supply, synonyms: [offer]}
  nation: [country]
  part: [product]

columns:
  customer.acctbal: {name: account balance, synonyms: [balance]}
  supplier.acctbal: {name: account balance, synonyms: [balance]}
  customer.mktsegment: {name: market segment, synonyms: [segment]}
  part.mfgr: {name: manufacturer}
  partsupp.availqty: {name: available quantity, synonyms: [stock]}
  lineitem.shipinstruct: {name: shipping instruction}
  lineitem.extendedprice: {name: extended price}

links:
  nation.regionkey: region.regionkey
  customer.nationkey: nation.nationkey
  supplier.nationkey: nation.nationkey
  orders.custkey: customer.custkey
  lineitem.orderkey: orders.orderkey
  lineitem.partkey: part.partkey
  lineitem.suppkey: supplier.suppkey
  partsupp.partkey: part.partkey
  partsupp.suppkey: supplier.suppkey

hide: [customer.comment, lineitem.comment, nation.comment, orders.comment, part.comment,
       partsupp.comment, region.comment, supplier.comment]

values:
  orders.orderstatus:
    fulfilled: F
    open: O
  lineitem.returnflag:
    returned: R

adjectives:
  late: = lineitem where receiptdate > commitdate

definitions:
  revenue: = sum(lineitem.extendedprice * (1 - lineitem.discount))

examples:
  - how many customers are in Brazil
  - revenue by ship mode
  - number of orders by year
  - how many line items are late
  - top 5 customers by revenue
  - number of suppliers by region
