"""Rejects the constructs that a language lacks, or whose results a platform does not guarantee."""

from tests.differential.language.dialect import Language, Platform
from tests.differential.language.flags import Await
from tests.differential.language.kernel import Kernel
from tests.differential.language.locks import LockedUpdate
from tests.differential.language.lvalues import InArray, View
from tests.differential.language.saturating import SaturatingCast, WideShift
from tests.differential.language.tree import Node, Undefined, find
from tests.differential.language.warps import Masked


def check_guarantees(kernel: Kernel, language: Language, platform: Platform) -> None:
    for node in find(kernel, Node):
        if language is not Language.CUDA and isinstance(node, Masked | SaturatingCast | WideShift):
            raise Undefined("only CUDA defines this", node)
        if platform is not Platform.CPU and _may_be_folded(node):
            raise Undefined("nvcc may treat a cast or a shift of a known value as undefined", node)
        if platform is Platform.PEER and _exceeds_opencl(node):
            raise Undefined("OpenCL defines neither type puns nor waits within a group", node)


def _may_be_folded(node: Node) -> bool:
    if isinstance(node, SaturatingCast):
        return not find(node.operand, InArray)
    return isinstance(node, WideShift) and not find(node.count, InArray)


def _exceeds_opencl(node: Node) -> bool:
    if isinstance(node, LockedUpdate):
        return not node.releases_in_loop
    if isinstance(node, View):
        return node.array.punned
    return isinstance(node, Await)
