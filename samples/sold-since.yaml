description: What was sold of each product since a day
parameters:
  since: {type: date}
  least: {type: integer, minimum: 0, default: 0, description: Leave out products that sold fewer.}
query: |
  select product, sum(quantity) as sold
  from input
  where day >= :since
  group by product
  having sum(quantity) >= :least
