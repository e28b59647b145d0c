import unittest

from services import review_message

REQUEST = {"CUST_ID": "C-1001", "LOAN_AMT": 150_000, "PROPERTY_VALUE": 200_000}


class ReviewMessageTest(unittest.TestCase):
    def test_required_parameter_is_named(self):
        with self.assertRaisesRegex(ValueError, "CUST_ID"):
            review_message({})

    def test_first_home_has_a_higher_limit(self):
        self.assertFalse(review_message(REQUEST)["withinLimit"])
        self.assertTrue(review_message({**REQUEST, "FIRST_HOME": True})["withinLimit"])

    def test_branch_cd_is_passed_on(self):
        message = review_message({**REQUEST, "BRANCH_CD": "B07"})
        self.assertEqual(message["branchCd"], "B07")

    def test_ref_mtg_amt_is_passed_on(self):
        message = review_message({**REQUEST, "REF_MTG_AMT": 30_000})
        self.assertEqual(message["refMtgAmt"], 30_000)

    def test_ref_mtg_amt_has_a_default(self):
        self.assertEqual(review_message(REQUEST)["refMtgAmt"], 0)
