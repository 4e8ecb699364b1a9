"""A short run of the random chains."""

from tests.fusion.random_chains import check


def test_random_chains_agree_with_numpy(chains):
    for seed in range(20):
        chains.child.call(check, seed)
    log = chains.child.output()
    assert log.count("fused k") >= 10 and log.count("may depend on other work-items") >= 5
