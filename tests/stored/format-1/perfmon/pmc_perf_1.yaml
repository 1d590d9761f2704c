jobs:
- pmc:
  - SQ_INSTS_LDS
  - TCC_EA0_WRREQ_64B_sum
  - TCC_EA0_WRREQ_sum
