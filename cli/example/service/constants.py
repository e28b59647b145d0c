"""The parameters of a loan review request."""

CUST_ID = "CUST_ID"
LOAN_AMT = "LOAN_AMT"
PROPERTY_VALUE = "PROPERTY_VALUE"
INTEREST_RATE = "INTEREST_RATE"
BRANCH_CD = "BRANCH_CD"
FIRST_HOME = "FIRST_HOME"
REF_MTG_AMT = "REF_MTG_AMT"

PARAMETER_TYPES = {
    CUST_ID: str,
    LOAN_AMT: int,
    PROPERTY_VALUE: int,
    INTEREST_RATE: float,
    BRANCH_CD: str,
    FIRST_HOME: bool,
    REF_MTG_AMT: int,
}

# A parameter without a default is required.
DEFAULTS = {
    INTEREST_RATE: 4.5,
    BRANCH_CD: "HQ",
    FIRST_HOME: False,
    REF_MTG_AMT: 0,
}
