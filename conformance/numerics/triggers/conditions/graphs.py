"""Conditions on how operators meet."""

from conformance.numerics.triggers.site import Site


def transposed_tensor_twice(site: Site) -> bool:
    plain = not (site.option("adj_x") or site.option("adj_y"))
    return plain and site[0].tensor is site[1].tensor and site.made_by(0, "TRANSPOSE")


def constant_made_an_output(site: Site) -> bool:
    return site[0].constant and site.output.tensor in site.graph.outputs
