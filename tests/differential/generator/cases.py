"""From a seed to a case whose results are known."""

import dataclasses

from tests.differential.evaluator import Case, evaluate
from tests.differential.generator import private
from tests.differential.generator.flow import Flow
from tests.differential.generator.ids import Ids
from tests.differential.generator.plan import Feature, Plan, Rng
from tests.differential.generator.predictor import ValuePredictor
from tests.differential.generator.scope import Scope, Varies
from tests.differential.generator.sharing import Sharing, output
from tests.differential.generator.updates import Updates
from tests.differential.language.collectives import Barrier, Collective
from tests.differential.language.datatypes import UINT
from tests.differential.language.dialect import Language, Platform
from tests.differential.language.expressions import Constant, Expression
from tests.differential.language.kernel import Call, Kernel
from tests.differential.language.lvalues import Variable, field
from tests.differential.language.memory import Record
from tests.differential.language.statements import Assign, Return
from tests.differential.language.tree import Node, Undefined, find, substitute
from tests.differential.language.warps import WarpCall
from tests.differential.trial import Trial

MOST_REPAIRS = 6


def generate(seed: int, language: Language, platform: Platform) -> tuple[Case, Trial]:
    """Generates a case whose kernel relies only on what the platform guarantees."""
    rng = Rng(f"{language.value} {seed}")
    while True:
        plan = Plan(rng, language, platform)
        case = Case(_kernel(plan), plan.launches, language, platform)
        for _ in range(MOST_REPAIRS):
            try:
                return case, evaluate(case)
            except Undefined as error:
                assert error.node
                kernel = substitute(case.kernel, error.node, inert(error.node))
                case = dataclasses.replace(case, kernel=kernel)


def inert(node: Node) -> Node | tuple[Node, ...]:
    """A replacement for an expression or a statement that has almost no effect."""
    if isinstance(node, Expression):
        return Constant(node.type, 1)
    if isinstance(node, Collective | WarpCall | Call):
        return Assign(node.result, Constant(node.result.type, 1))
    return ()


def _kernel(plan: Plan) -> Kernel:
    ids, digest = Ids(plan), Variable(UINT, "digest")
    finish = Assign(field(output(plan, Record((UINT,)), 0, ids.item.high), ids.item.expression), digest.read())
    scope = Scope(plan, ValuePredictor(plan), digest, (finish, Return()), Varies.NOT, indices=list(ids.indices))
    scope.predictor.follow(*ids.prologue)
    if plan.has(Feature.EARLY_RETURNS):
        scope.returns = scope.variation(Varies.SUB_GROUP if plan.has(Feature.SUB_GROUPS) else Varies.ANYHOW)
    sharing = Sharing(plan, ids)
    sharing.prepare(scope)
    flow = Flow(sharing, Updates(sharing, scope))
    body = private.new_variable(scope) + private.new_variable(scope) + flow.block(scope, plan.statements_left)
    body = (Assign(digest, Constant(UINT, 0)), *body, *private.observe(scope, None), finish)

    # Arrays and IDs that turned out not to be used need no setting up.
    arrays = Kernel(body).arrays
    setup = tuple(statement for array, block in sharing.setup.items() if array in arrays for statement in block)
    body = setup + (Barrier(),) * bool(setup) + body
    used = find(Kernel(body), Variable)
    return Kernel(tuple(assign for assign in ids.prologue if assign.place in used) + body)
