import unittest

from library.shelf import Shelf, Unavailable


class ShelfTest(unittest.TestCase):
    def test_takes_a_copy_for_each_entry(self):
        copies = {"Emma": 2}
        shelf = Shelf(copies)
        shelf.check_out(["Emma", "Emma"])
        self.assertEqual(shelf.available("Emma"), 0)
        self.assertEqual(copies, {"Emma": 2})

    def test_a_refusal_takes_nothing(self):
        for titles in (["Emma", "Emma"], ["Emma", "Ulysses"]):
            shelf = Shelf({"Emma": 1})
            with self.assertRaises(Unavailable):
                shelf.check_out(titles)
            self.assertEqual(shelf.available("Emma"), 1)

    def test_unknown_title(self):
        self.assertEqual(Shelf({}).available("Emma"), 0)
