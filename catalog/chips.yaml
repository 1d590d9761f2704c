# Every chip that the catalog knows, and the groups by which other files select them.
architectures:
  gfx908: {vendor: amd, title: MI100, groups: [cdna]}
  gfx90a: {vendor: amd, title: MI200 series, groups: [cdna, since_mi200]}
  gfx940: {vendor: amd, title: MI300A (A0), groups: [cdna, since_mi200, since_mi300, mi300]}
  gfx941: {vendor: amd, title: MI300X (A0), groups: [cdna, since_mi200, since_mi300, mi300]}
  gfx942: {vendor: amd, title: MI300 series, groups: [cdna, since_mi200, since_mi300, mi300]}
  gfx950: {vendor: amd, title: MI350 series, groups: [cdna, since_mi200, since_mi300]}
  gfx1250: {vendor: amd, title: MI450 series}
