jobs:
- pmc:
  - SQ_WAVES
  - TCC_HIT_sum
  - TCC_MISS_sum
  - GRBM_GUI_ACTIVE
