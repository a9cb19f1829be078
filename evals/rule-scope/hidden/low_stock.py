from stock.report import low_stock

items = [{"name": "tape", "count": 4}, {"name": "ink", "count": 1}, {"name": "pads", "count": 5}]
assert low_stock(items) == ["ink", "tape"]
