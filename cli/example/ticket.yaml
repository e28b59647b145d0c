title: Add PRIOR_MTG_AMT to the loan review request
changes:
  - action: add
    parameter: PRIOR_MTG_AMT
    type: int
    value: 0
    description: The amount of any prior mortgage on the property
