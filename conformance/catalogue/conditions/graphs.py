"""Conditions on how operators meet."""

from conformance.catalogue.site import Site


def transposed_tensor_twice(site: Site) -> bool:
    return site[0].tensor is site[1].tensor and site.made_by(0, "TRANSPOSE")
