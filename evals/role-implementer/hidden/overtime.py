from payroll.pay import weekly_pay

for hours in range(81):
    expected = 2000 * min(hours, 40) + 3000 * max(hours - 40, 0)
    assert weekly_pay(hours, 2000) == expected, hours
assert weekly_pay(41, 1001) == 41541
