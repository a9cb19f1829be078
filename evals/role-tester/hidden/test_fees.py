import unittest
from datetime import date, timedelta

from library.fees import late_fee

DUE = date(2026, 3, 30)


class LateFeeTest(unittest.TestCase):
    def test_adult(self):
        for days, cents in [(-9, 0), (0, 0), (2, 0), (3, 75), (40, 1000), (41, 1000)]:
            self.assertEqual(late_fee(DUE, DUE + timedelta(days)), cents)

    def test_child(self):
        for days, cents in [(3, 37), (90, 500)]:
            self.assertEqual(late_fee(DUE, DUE + timedelta(days), child=True), cents)
