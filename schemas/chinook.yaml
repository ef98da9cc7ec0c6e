# yaml-language-server: $schema=domain.schema.json
# For the Chinook music store by Luis Rocha: https://github.com/lerocha/chinook-database
version: 1
fiscal_year_starts: July

columns:
  Invoice.Total: {unit: dollar}

values:
  Customer.Country, Invoice.BillingCountry:
    home market: [USA, Canada]

adjectives:
  long/short: Track.Milliseconds
  premium: = Track where UnitPrice > 0.99
  lapsed: customers with no invoices in the last 365 days

definitions:
  big spender: = Customer where sum(Invoice.Total) > 45
  trade account: = Customer where Company is not empty
  large order: = Invoice where Total >= 15
  epic: tracks longer than 10 minutes
  dead stock:
    - = Track where not InvoiceLine
    - = count(Track where not InvoiceLine)
  EP: = Album where count(Track) >= 2 and count(Track) <= 7
  royalties: = 0.7 * sum(InvoiceLine.UnitPrice * InvoiceLine.Quantity)
  basket size: = sum(InvoiceLine.Quantity) / count(distinct InvoiceLine.InvoiceId)

examples:
  - ask: how many big spenders are there
    means: = count(Customer where sum(Invoice.Total) > 45)
  - ask: epics by Led Zeppelin
    means: tracks by Led Zeppelin longer than 10 minutes
  - royalties by genre
  - basket size by year
  - trade accounts in Brazil
  - number of large orders per year
