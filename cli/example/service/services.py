"""Turns a loan request into the message that the underwriting system reviews."""

from dataclasses import dataclass

import constants


@dataclass(frozen=True)
class Application:
    cust_id: str
    loan_amt: int
    property_value: int
    interest_rate: float
    branch_cd: str
    first_home: bool
    ref_mtg_amt: int


def read_application(request):
    values = {**constants.DEFAULTS, **request}
    for name, expected in constants.PARAMETER_TYPES.items():
        if not isinstance(values.get(name), expected):
            raise ValueError(f"{name} must be given as {expected.__name__}")
    return Application(
        cust_id=values[constants.CUST_ID],
        loan_amt=values[constants.LOAN_AMT],
        property_value=values[constants.PROPERTY_VALUE],
        interest_rate=values[constants.INTEREST_RATE],
        branch_cd=values[constants.BRANCH_CD],
        first_home=values[constants.FIRST_HOME],
        ref_mtg_amt=values[constants.REF_MTG_AMT],
    )


def within_limit(application):
    limit = 0.8 if application.first_home else 0.7
    return application.loan_amt <= limit * application.property_value


def review_message(request):
    application = read_application(request)
    return {
        "custId": application.cust_id,
        "loanAmt": application.loan_amt,
        "propertyValue": application.property_value,
        "interestRate": application.interest_rate,
        "branchCd": application.branch_cd,
        "firstHome": application.first_home,
        "refMtgAmt": application.ref_mtg_amt,
        "withinLimit": within_limit(application),
    }
