# NVIDIA's compute capabilities. One that is not listed gets the same metrics.
architectures:
  sm_70: {vendor: nvidia, title: Volta (V100)}
  sm_75: {vendor: nvidia, title: Turing}
  sm_80: {vendor: nvidia, title: Ampere (A100)}
  sm_86: {vendor: nvidia, title: Ampere (RTX 30 series)}
  sm_87: {vendor: nvidia, title: Ampere (Orin)}
  sm_89: {vendor: nvidia, title: Ada Lovelace}
  sm_90: {vendor: nvidia, title: Hopper}
  sm_100: {vendor: nvidia, title: Blackwell (B200)}
  sm_103: {vendor: nvidia, title: Blackwell (B300)}
  sm_120: {vendor: nvidia, title: Blackwell (RTX 50 series)}
