"""From a lattice to logical forms: the grammar, the chart and composition."""
